// One pass of an in-place algorithm, whose arguments keep the work-items apart.
kernel void butterfly(global float *x, uint span)
{
    const uint g = get_global_id(0), i = g / span * 2 * span + g % span;
    const float a = x[i], b = x[i + span];
    x[i] = a + b; // reject: data-race
    x[i + span] = a - b; // reject: data-race
}

kernel void eliminate(global float *m, int n, int pivot)
{
    const int c = get_global_id(0) + pivot + 1, r = get_global_id(1) + pivot + 1;
    if (r < n && c < n)
        m[r * n + c] -= m[r * n + pivot] * m[pivot * n + c]; // reject: data-race
}

kernel void shortest_paths(global int *d, int n, int k)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const int through = d[y * n + k] + d[k * n + x];
    if (through < d[y * n + x])
        d[y * n + x] = through; // reject: data-race
}

kernel void reverse(global int *x, int n)
{
    const int i = get_global_id(0);
    if (i < n / 2) {
        const int v = x[i];
        x[i] = x[n - 1 - i]; // reject: data-race
        x[n - 1 - i] = v; // reject: data-race
    }
}
