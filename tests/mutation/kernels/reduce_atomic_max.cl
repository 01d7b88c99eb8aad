// Scales each group's values by their maximum, found with a local atomic.
// launch: 128 in groups of 64
// arguments: int[128], float[128]
kernel void reduce_atomic_max(global const int *in, global float *out)
{
    local int peak;
    const int v = in[get_global_id(0)];
    if (get_local_id(0) == 0)
        peak = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_max(&peak, v);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = (float)v / peak;
}
