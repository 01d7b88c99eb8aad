// The first work-item has no left neighbour.
kernel void bad(global const float *in, global float *out, int n)
{
    const int g = get_global_id(0);
    if (g < n)
        out[g] = in[g] - in[g - 1]; // expect: out-of-bounds "before the start"
}

kernel void good(global const float *in, global float *out, int n, int margin)
{
    const int g = get_global_id(0);
    out[g] = g > 0 ? in[g - 1] : 0; // reject: out-of-bounds
    out[g] += in[max(g - 1, 0)] + in[(g + n - 1) % n]; // reject: out-of-bounds
    out[g] += in[margin + g - 1] + in[n - 1 - g]; // reject: out-of-bounds
}
