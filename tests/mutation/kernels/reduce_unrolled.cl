// A sum whose steps are written out, with two loads for each work-item.
// launch: 128 in groups of 64
// arguments: int[250], int[2], int 250
kernel void reduce_unrolled(global const int *in, global int *out, int n)
{
    local int s[64];
    int t = get_local_id(0);
    int i = get_group_id(0) * 128 + t;
    int v = i < n ? in[i] : 0;
    if (i + 64 < n)
        v += in[i + 64];
    s[t] = v;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < 16)
        s[t] += s[t + 16] + s[t + 32] + s[t + 48];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < 4)
        s[t] += s[t + 4] + s[t + 8] + s[t + 12];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t == 0)
        out[get_group_id(0)] = s[0] + s[1] + s[2] + s[3];
}
