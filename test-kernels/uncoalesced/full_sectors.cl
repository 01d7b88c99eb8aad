// Trap: descending, broadcast and whole-vector accesses all use their sectors fully.
kernel void ok(
    global const float *in,
    global const float4 *wide,
    global float *out)
{
    int g = get_global_id(0), last = get_global_size(0) - 1;
    float a = in[last - g]; // reject: uncoalesced
    float b = in[get_group_id(0)]; // reject: uncoalesced
    float4 c = wide[g]; // reject: uncoalesced
    float d = in[g ^ 1]; // reject: uncoalesced
    out[last - g] = a + b + c.x + c.y + c.z + c.w + d;
}
