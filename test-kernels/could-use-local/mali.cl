// On `mali`, local memory is cached global memory, so staging gains nothing.
// flags: --device mali
kernel void window(
    global const float *in,
    global float *out)
{
    int g = get_global_id(0);
    float sum = 0.0f;
    for (int k = 0; k <= 16; k++)
        sum += in[g + k]; // reject: could-use-local
    out[g] = sum;
}
