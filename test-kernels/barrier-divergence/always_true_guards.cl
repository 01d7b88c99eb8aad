// Guards that no work-item of a valid launch fails.
kernel void within_the_array(global int *out)
{
    local int s[128];
    if (get_local_id(0) >= 128)
        return;
    s[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE); // reject: barrier-divergence
    out[get_global_id(0)] = s[0];
}

kernel void within_the_launch(global int *out)
{
    if (get_global_id(0) < get_global_size(0))
        barrier(CLK_GLOBAL_MEM_FENCE); // reject: barrier-divergence
}

kernel void two_for_each(global int *out)
{
    for (uint i = get_local_id(0); i < 2 * get_local_size(0); i += get_local_size(0))
        barrier(CLK_GLOBAL_MEM_FENCE); // reject: barrier-divergence
}
