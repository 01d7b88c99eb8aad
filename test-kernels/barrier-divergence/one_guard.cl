// Barriers that one guard skips are one finding.
kernel void twice(global int *data, int n, local int *stage)
{
    const int l = get_local_id(0);
    if (get_global_id(0) >= n)
        return;
    stage[l] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE); // expect: barrier-divergence "straddles 'n'"
    const int first = stage[0];
    barrier(CLK_LOCAL_MEM_FENCE); // expect: barrier-divergence "likewise here"
    data[get_global_id(0)] = first;
}

kernel void first_half(global int *data, local int *stage)
{
    const int l = get_local_id(0);
    if (l < 2) {
        stage[l] = data[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE); // expect: barrier-divergence "does not"
        data[get_global_id(0)] = stage[1 - l];
        barrier(CLK_LOCAL_MEM_FENCE); // expect: barrier-divergence "likewise here"
    }
}
