// A barrier in a helper diverges by the caller's branch or the helper's own return.
void wait_for_all(void)
{
    barrier(CLK_LOCAL_MEM_FENCE); // expect: barrier-divergence
}

void stage(local int *s, int i, int n)
{
    if (i >= n)
        return;
    s[get_local_id(0)] = i;
    barrier(CLK_LOCAL_MEM_FENCE); // expect: barrier-divergence
}

void clear_first(local int *s)
{
    if (get_local_id(0) != 0)
        return;
    s[0] = 0;
}

kernel void odd_ones(global int *out)
{
    if (get_local_id(0) & 1)
        wait_for_all();
}

kernel void early_return(local int *s, int n)
{
    stage(s, get_global_id(0), n);
}

kernel void good(local int *s)
{
    clear_first(s);
    barrier(CLK_LOCAL_MEM_FENCE); // reject: barrier-divergence
}
