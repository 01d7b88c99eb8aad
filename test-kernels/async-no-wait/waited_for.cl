// Chained events, a wait in a helper, and a double buffer that is filled ahead.
void finish(event_t e)
{
    wait_group_events(1, &e);
}

kernel void chained(global const int *in, global int *out, local int *a, local int *b)
{
    event_t e = async_work_group_copy(a, in, 64, 0); // reject: async-no-wait
    finish(async_work_group_copy(b, in + 64, 64, e)); // reject: async-no-wait
    out[get_global_id(0)] = a[get_local_id(0)] + b[get_local_id(0)]; // reject: async-no-wait
}

kernel void ahead(global const int *in, global int *out, int tiles)
{
    local int tile[2][64];
    int sum = 0;
    event_t e = async_work_group_copy(tile[0], in, 64, 0);
    for (int t = 0; t < tiles; t++) {
        wait_group_events(1, &e);
        e = async_work_group_copy(tile[~t & 1], in + 64 * (t + 1), 64, 0); // reject: async-no-wait
        sum += tile[t & 1][get_local_id(0)]; // reject: async-no-wait
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    wait_group_events(1, &e);
    out[get_global_id(0)] = sum;
}
