// A warning within 64 KiB, a note when the range is unknown, and silence beyond.
kernel void bounds(
    global const float *last_that_fits, // expect: could-be-constant "warning: ", could-be-constant "64 KiB"
    global const float *first_beyond, // reject: could-be-constant
    global const float4 *wide_beyond, // reject: could-be-constant
    global const float *loop_fits, // expect: could-be-constant "warning: "
    global const float *loop_beyond, // reject: could-be-constant
    global const float *masked, // expect: could-be-constant "warning: "
    global const float *clamped, // expect: could-be-constant "warning: "
    global const float *anywhere, // expect: could-be-constant "note: ", could-be-constant "64 KiB"
    global float *out, int n)
{
    float v = last_that_fits[16383] + first_beyond[16384] + wide_beyond[4096].x;
    for (int k = 0; k < 16384; k++)
        v += loop_fits[k];
    for (int k = 0; k <= 16384; k++)
        v += loop_beyond[k];
    out[get_global_id(0)] = v + masked[n & 255] + clamped[clamp(n, 0, 99)] + anywhere[n];
}
