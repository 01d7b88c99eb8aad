// Keeps the values over a threshold, with one global atomic for each group.
// launch: 128 in groups of 64
// arguments: int[120], int[120], int[1] = 0, int 100, int 120
kernel void compact(global const int *in, global int *out, global int *count, int threshold, int n)
{
    local int kept, start;
    const int i = get_global_id(0);
    if (get_local_id(0) == 0)
        kept = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int slot = -1;
    if (i < n && in[i] > threshold)
        slot = atomic_inc(&kept);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        start = atomic_add(count, kept);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (slot >= 0)
        out[start + slot] = in[i];
}
