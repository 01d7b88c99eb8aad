// One local buffer is carved into parts by the size of the group.
kernel void moments(global const float *in, global float2 *out, local float *scratch)
{
    const int l = get_local_id(0), n = get_local_size(0);
    local float *sums = scratch, *squares = scratch + n;
    sums[l] = in[get_global_id(0)];
    squares[l] = sums[l] * sums[l]; // reject: data-race
    for (int left = n; left > 1; left = (left + 1) / 2) {
        const int upper = (left + 1) / 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l + upper < left) {
            sums[l] += sums[l + upper]; // reject: data-race
            squares[l] += squares[l + upper]; // reject: data-race
        }
    }
    if (l == 0)
        out[get_group_id(0)] = (float2)(sums[0], squares[0]);
}
