// A global fence does not order local memory; both flags together do.
kernel void bad(global int *out)
{
    local int s[64];
    const int l = get_local_id(0);
    s[l] = l * l;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_global_id(0)] = s[l ^ 1]; // expect: data-race "needs CLK_LOCAL_MEM_FENCE"
}

kernel void good(global int *out)
{
    local int s[64];
    const int l = get_local_id(0);
    s[l] = l * l;
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = s[l ^ 1]; // reject: data-race
}
