// One work-item of each group is still many work-items.
kernel void bad(global const int *in, global int *total)
{
    if (get_local_id(0) == 0)
        *total += in[get_group_id(0)]; // expect: data-race
}

kernel void cleared_by_the_first(global const int *in, global int *total)
{
    if (get_global_id(0) == 0)
        *total = 0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    atomic_add(total, in[get_global_id(0)]); // expect: data-race
}

kernel void good(global const int *in, global int *total)
{
    if (get_global_id(0) == 0)
        *total += in[0]; // reject: data-race
}
