// Checks that are not about the length of the buffer outside them.
kernel void pad(global const float *in, global float *out, int n)
{
    const int g = get_global_id(0);
    out[g] = g < n ? in[g] : 0; // reject: unguarded-access
}

kernel void clamped(global const float *in, global float *out, int n)
{
    const int g = get_global_id(0);
    const float v = in[min(g, n - 1)]; // reject: unguarded-access
    if (g < n)
        out[g] = v;
}

kernel void join(global const float *a, global const float *b, global float *out, int split)
{
    const int g = get_global_id(0);
    float v;
    if (g < split)
        v = a[g];
    else
        v = b[g - split];
    out[g] = v; // reject: unguarded-access
}

kernel void neighbour(global const float *in, global float *out, int n)
{
    const int g = get_global_id(0);
    float v = in[g]; // reject: unguarded-access
    if (g + 1 < n)
        v += in[g + 1];
    out[g] = v; // reject: unguarded-access
}
