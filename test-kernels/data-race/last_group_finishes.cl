// The group that draws the last ticket adds up what the others have published.
kernel void total(global const int *in, volatile global int *partial, global uint *tickets)
{
    if (get_local_id(0) != 0)
        return;
    partial[get_group_id(0)] = in[get_group_id(0)];
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    if (atomic_inc(tickets) == get_num_groups(0) - 1)
        for (uint g = 1; g < get_num_groups(0); g++)
            partial[0] += partial[g]; // reject: data-race
}
