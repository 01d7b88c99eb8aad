// Conditions on local and global ids that still come out alike for the whole group.
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void whole_rounds(global int *out, int n)
{
    for (int i = get_local_id(0); i < 256; i += 64)
        barrier(CLK_LOCAL_MEM_FENCE); // reject: barrier-divergence
    if (get_global_id(0) / 64 >= n)
        return;
    barrier(CLK_LOCAL_MEM_FENCE); // reject: barrier-divergence
}

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void one_row_each(global int *out, int rows)
{
    if (get_global_id(1) >= rows)
        return;
    barrier(CLK_LOCAL_MEM_FENCE); // reject: barrier-divergence
}

kernel void rounded_up(global int *out, int n)
{
    const int size = get_local_size(0), padded = (n + size - 1) / size * size;
    for (int i = get_local_id(0); i < padded; i += size)
        barrier(CLK_LOCAL_MEM_FENCE); // reject: barrier-divergence
}

kernel void work_queue(global int *next, int jobs)
{
    local int job;
    for (;;) {
        if (get_local_id(0) == 0)
            job = atomic_inc(next);
        barrier(CLK_LOCAL_MEM_FENCE); // reject: barrier-divergence
        if (job >= jobs)
            break;
        barrier(CLK_LOCAL_MEM_FENCE); // reject: barrier-divergence
    }
}
