// A store is left outside the check, in one dimension and in two.
kernel void line(global const float *in, global float *out, global int *done, int n)
{
    const int g = get_global_id(0);
    if (g < n)
        out[g] = in[g];
    done[g] = g; // expect: unguarded-access
}

kernel void plane(global const float *in, global float *out, int w, int h)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const float v = in[y * w + x]; // expect: unguarded-access
    if (x >= w || y >= h)
        return;
    out[y * w + x] = v;
}
