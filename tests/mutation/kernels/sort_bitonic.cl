// A bitonic sort of each group's keys, in which the lower partner swaps.
// launch: 128 in groups of 64
// arguments: int[128], local int[64]
kernel void sort_bitonic(global int *keys, local int *s)
{
    const uint i = get_local_id(0), n = get_local_size(0);
    s[i] = keys[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint run = 2; run <= n; run <<= 1) {
        for (uint gap = run >> 1; gap > 0; gap >>= 1) {
            const uint partner = i ^ gap;
            if (partner > i) {
                const int a = s[i], b = s[partner];
                if ((a > b) == ((i & run) == 0)) {
                    s[i] = b;
                    s[partner] = a;
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    keys[get_global_id(0)] = s[i];
}
