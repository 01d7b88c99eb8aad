// Work-group functions and asynchronous copies need the whole group too.
// flags: -cl-std=CL2.0
kernel void guarded_sum(global const int *in, global int *out, int n)
{
    const int g = get_global_id(0);
    if (g < n)
        out[g] = work_group_reduce_add(in[g]); // expect: barrier-divergence
}

kernel void leader_copies(global const int *in, local int *tile)
{
    if (get_local_id(0) == 0) {
        event_t e = async_work_group_copy(tile, in, 64, 0); // expect: barrier-divergence
        wait_group_events(1, &e); // expect: barrier-divergence
    }
}

kernel void voted(global const int *in, global int *out)
{
    if (work_group_any(in[get_global_id(0)] > 0))
        work_group_barrier(CLK_LOCAL_MEM_FENCE); // reject: barrier-divergence
    if (work_group_broadcast((int)get_global_id(0), 0) < 100)
        work_group_barrier(CLK_LOCAL_MEM_FENCE); // reject: barrier-divergence
}
