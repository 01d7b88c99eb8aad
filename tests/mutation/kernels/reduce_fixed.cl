// A tree sum in a group of a required size.
// launch: 256 in groups of 128
// arguments: float[256], float[2]
#define GROUP 128

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void reduce_fixed(global const float *in, global float *sums)
{
    local float partial[GROUP];
    const uint lid = get_local_id(0);
    partial[lid] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint half_width = GROUP / 2; half_width > 0; half_width >>= 1) {
        if (lid < half_width)
            partial[lid] += partial[lid + half_width];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0)
        sums[get_group_id(0)] = partial[0];
}
