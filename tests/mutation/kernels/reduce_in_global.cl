// A sum in place, in each group's own part of a global buffer.
// launch: 128 in groups of 64
// arguments: int[128], int[2]
kernel void reduce_in_global(global int *data, global int *sums)
{
    global int *part = data + get_group_id(0) * get_local_size(0);
    const uint lid = get_local_id(0);
    for (uint active = get_local_size(0) / 2; active >= 1; active /= 2) {
        if (lid < active)
            part[lid] += part[lid + active];
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
    if (lid == 0)
        sums[get_group_id(0)] = part[0];
}
