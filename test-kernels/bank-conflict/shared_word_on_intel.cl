// Intel's banks share a word between readers, but not between writers.
// flags: --device intel --local-size 64
kernel void flag(global int *out)
{
    local int seen;
    seen = get_group_id(0); // expect: bank-conflict "16-way"
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = seen; // reject: bank-conflict
}
