// A float3 is one 16-byte word, so an array of them coalesces.
// flags: --device gt200
kernel void copy(global const float3 *in, global float3 *out)
{
    const float3 v = in[get_global_id(0)]; // reject: uncoalesced; access-has: in transactions=4
    out[get_global_id(0)] = v; // reject: uncoalesced; access-has: out transactions=4
}
