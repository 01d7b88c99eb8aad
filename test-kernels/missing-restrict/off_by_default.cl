// The rule runs only when asked for.
kernel void twice(global const float *in, global float *out) // reject: missing-restrict
{
    const int i = get_global_id(0);
    out[2 * i] = in[i] + 1;
    out[2 * i + 1] = in[i] - 1;
}
