// Four coefficients are read at the same addresses by everyone; the samples are not.
kernel void bad(
    global const float *coef, // expect: could-be-constant
    global const float *in, // reject: could-be-constant
    global float *out) // reject: could-be-constant
{
    int g = get_global_id(0);
    float x = in[g], y = 0.0f;
    for (int k = 0; k < 4; k++) y = y * x + coef[k];
    out[g] = y;
}

kernel void good(
    constant float *coef,
    global const float *in,
    global float *out)
{
    int g = get_global_id(0);
    float x = in[g], y = 0.0f;
    for (int k = 0; k < 4; k++) y = y * x + coef[k];
    out[g] = y;
}
