// The host passes PITCH and TILE with -D. They stay symbols, and the write behind them is still seen.
kernel void gather_column(
    global float *in, // expect: missing-const
    global float *out) // reject: missing-const
{
    local float stage[TILE]; // expect: assumption "TILE"; reject: compile-error
    const int i = get_global_id(0), l = get_local_id(0);
    stage[l] = in[i * PITCH]; // expect: uncoalesced "PITCH"; reject: compile-error
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++)
        out[k * get_global_size(0) + i] = stage[k];
}
