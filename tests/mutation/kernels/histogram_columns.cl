// A histogram without atomics: each work-item counts in a column of its own.
// launch: 64 in groups of 32
// arguments: uint[512], uint[32], int 8
#define BINS 16
#define ITEMS 32

__attribute__((reqd_work_group_size(ITEMS, 1, 1)))
kernel void histogram_columns(global const uint *keys, global uint *counts, int per_item)
{
    local uint table[BINS][ITEMS];
    const int me = get_local_id(0);
    for (int b = 0; b < BINS; b++)
        table[b][me] = 0;
    for (int i = 0; i < per_item; i++)
        table[keys[i * get_global_size(0) + get_global_id(0)] % BINS][me]++;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < BINS) {
        uint total = 0;
        for (int i = 0; i < ITEMS; i++)
            total += table[me][i];
        counts[get_group_id(0) * BINS + me] = total;
    }
}
