// Kernels that are written for one work-item or one work-group.
kernel void task(global int *counter)
{
    counter[0] += 1; // reject: data-race
}

kernel void final_sum(global float *partial, local float *s)
{
    const int l = get_local_id(0);
    s[l] = partial[l];
    for (int w = get_local_size(0) / 2; w > 0; w /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (l < w)
            s[l] += s[l + w];
    }
    if (l == 0)
        partial[0] = s[0]; // reject: data-race
}
