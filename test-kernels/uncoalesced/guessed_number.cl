// The pasting gets 4 for LANES, but the host may well pass 1.
#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)
typedef PASTE(float, LANES) wide;

kernel void by_the_guess(global const float *in, global float *out)
{
    out[get_global_id(0)] = in[get_global_id(0) * LANES]; // reject: uncoalesced
}

kernel void by_a_row(global const float *in, global float *out, int width)
{
    out[get_global_id(0)] = in[get_global_id(0) * width + LANES]; // expect: uncoalesced "width"
}

kernel void without_it(global const float *in, global float *out)
{
    out[get_global_id(0)] = in[get_global_id(0) * 4]; // expect: uncoalesced "1 element of every 4"
}
