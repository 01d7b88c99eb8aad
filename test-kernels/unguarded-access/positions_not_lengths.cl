// A comparison with an argument may pick a region of a buffer that is longer.
kernel void boost_head(global float *x, int head)
{
    const int g = get_global_id(0);
    float v = x[g]; // reject: unguarded-access
    if (g < head)
        v *= 2;
    x[g] = v; // reject: unguarded-access
}

kernel void two_lengths(global float *a, global float *b, int na, int nb)
{
    const int g = get_global_id(0);
    if (g < na)
        a[g] = g; // reject: unguarded-access
    if (g < nb)
        b[g] = g; // reject: unguarded-access
}

kernel void interior(global const float *in, global float *out, int n)
{
    const int g = get_global_id(0);
    float v = in[g]; // reject: unguarded-access
    if (g > 0 && g < n - 1)
        v = in[g - 1] + in[g] + in[g + 1];
    out[g] = v; // reject: unguarded-access
}
