// A break, a continue or a trip count that differs within the group.
kernel void breaks(global int *out)
{
    for (int i = 0; i < 8; i++) {
        if (i > get_local_id(0))
            break;
        barrier(CLK_GLOBAL_MEM_FENCE); // expect: barrier-divergence
    }
}

kernel void continues(global int *out)
{
    for (int w = 32; w > 0; w /= 2) {
        if (get_local_id(0) >= w)
            continue;
        barrier(CLK_GLOBAL_MEM_FENCE); // expect: barrier-divergence
    }
}

kernel void trip_count(global int *out)
{
    for (int i = 0; i < get_local_id(0); i++)
        barrier(CLK_GLOBAL_MEM_FENCE); // expect: barrier-divergence
}

kernel void rejoins(global int *out)
{
    for (int i = 0; i < 8; i++)
        if (i > get_local_id(0))
            break;
    barrier(CLK_GLOBAL_MEM_FENCE); // reject: barrier-divergence
}
