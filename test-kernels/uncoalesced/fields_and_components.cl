// One field of a struct, or one component of a vector, leaves the rest of each sector unused.
typedef struct { float x, y, z, mass; } Body;

kernel void one_field(global const Body *bodies, global float *out)
{
    const int i = get_global_id(0);
    out[i] = bodies[i].mass; // expect: uncoalesced "struct"; access-has: bodies bytes_moved=512 bytes_used=128
}

kernel void all_fields(global const Body *bodies, global float *out)
{
    global const Body *body = bodies + get_global_id(0);
    out[get_global_id(0)] = (body->x + body->y + body->z) * body->mass; // reject: uncoalesced
}

kernel void whole_struct(global const Body *in, global Body *out)
{
    out[get_global_id(0)] = in[get_global_id(0)]; // reject: uncoalesced
}

kernel void one_component(global const float4 *pixels, global float *alpha)
{
    const int i = get_global_id(0);
    alpha[i] = pixels[i].w; // expect: uncoalesced; access-has: pixels bytes_used=128
}

kernel void most_components(global const float4 *in, global float4 *out)
{
    const int i = get_global_id(0);
    out[i].xyz = in[i].zyx; // reject: uncoalesced
}

kernel void both_halves(global float4 *out)
{
    const int i = get_global_id(0);
    out[i].lo = (float2)(0.0f); // reject: uncoalesced
    out[i].hi = (float2)(1.0f); // reject: uncoalesced
}
