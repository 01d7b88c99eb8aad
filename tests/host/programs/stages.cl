// The kernels of the host programs in this folder.
kernel void scale(global const float *in, global float *out, int count)
{
    const int i = get_global_id(0);
    if (i < count)
        out[i] = 2 * in[i];
}

kernel void accumulate(global const float *in, global float *sum)
{
    sum[get_global_id(0)] += in[get_global_id(0)];
}

kernel void count_positive(global const float *in, global int *count, local float *staged)
{
    const int l = get_local_id(0);
    staged[l] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (staged[get_local_size(0) - 1 - l] >= 0)
        atomic_inc(count);
}

kernel void trace(global const float *in, global float *out, global float *log, int logs)
{
    const int i = get_global_id(0);
    out[i] = in[i];
    if (logs)
        log[i] = in[i];
}
