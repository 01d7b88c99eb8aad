// The least value of each group and its position, by interleaved pairs.
// launch: 128 in groups of 64
// arguments: float[120], float[2], int[2], local float[64], local int[64], int 120
kernel void reduce_argmin(global const float *values, global float *least, global int *where,
                          local float *best, local int *index, int count)
{
    const int gid = get_global_id(0), lid = get_local_id(0), size = get_local_size(0);
    best[lid] = gid < count ? values[gid] : INFINITY;
    index[lid] = gid;
    for (int step = 1; step < size; step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid % (2 * step) == 0 && best[lid + step] < best[lid]) {
            best[lid] = best[lid + step];
            index[lid] = index[lid + step];
        }
    }
    if (lid == 0) {
        least[get_group_id(0)] = best[0];
        where[get_group_id(0)] = index[0];
    }
}
