// Own slots in two dimensions, and behind a pointer from the host.
__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void tile(global const float *in, global float *out, int width)
{
    local float s[16][16];
    const int x = get_local_id(0), y = get_local_id(1);
    const int at = get_global_id(1) * width + get_global_id(0);
    s[y][x] = in[at]; // expect: needless-local "note: ", needless-local "'s'"
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = s[y][x];
}

kernel void accumulator(global const float *in, global float *out, local float *sums)
{
    const int l = get_local_id(0);
    sums[l] = 0; // expect: needless-local
    for (int k = 0; k < 4; k++)
        sums[l] += in[k * get_global_size(0) + get_global_id(0)];
    out[get_global_id(0)] = sums[l];
}
