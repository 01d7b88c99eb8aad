// A dot product with a grid-stride loop and scratch memory from the host.
// launch: 128 in groups of 64
// arguments: float[1000], float[1000], float[2], local float[64], uint 1000
__kernel void reduce_grid_stride(__global const float *a, __global const float *b,
                                 __global float *result, __local float *scratch, const uint n)
{
    size_t tid = get_local_id(0);
    float acc = 0.0f;
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        acc = fma(a[i], b[i], acc);
    scratch[tid] = acc;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t s = get_local_size(0) / 2; s > 0; s /= 2) {
        if (tid < s)
            scratch[tid] += scratch[tid + s];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (tid == 0)
        result[get_group_id(0)] = scratch[0];
}
