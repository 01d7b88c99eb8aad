// Adreno's coalescing and banks are unknown, so there is no figure and no finding.
// flags: --device adreno --local-size 64
kernel void scattered(global int *far, local int *s)
{
    s[get_local_id(0) * 32] = 1; // reject: bank-conflict; access-has: s transactions=null
    barrier(CLK_LOCAL_MEM_FENCE);
    far[get_global_id(0) * 32] = s[0]; // reject: uncoalesced; access-has: far transactions=null
}
