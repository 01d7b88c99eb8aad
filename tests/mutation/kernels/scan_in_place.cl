// An inclusive scan that reads, waits, and then adds.
// launch: 256 in groups of 128
// arguments: int[250], int[250], int 250
#define N 128

kernel void scan_in_place(global const int *in, global int *out, int n)
{
    local int line[N];
    const int g = get_global_id(0), l = get_local_id(0);
    line[l] = g < n ? in[g] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int d = 1; d < N; d <<= 1) {
        const int left = l >= d ? line[l - d] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        line[l] += left;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (g < n)
        out[g] = line[l];
}
