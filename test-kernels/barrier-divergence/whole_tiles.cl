// A bound that is a whole number of groups splits none.
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void tiles(global int *out, int count)
{
    for (int i = get_local_id(0); i < count * 64; i += 64)
        barrier(CLK_LOCAL_MEM_FENCE); // reject: barrier-divergence
}
