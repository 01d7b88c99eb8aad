// A product of any sizes, with tiles as large as the square work-group.
// launch: 16x16 in groups of 8x8
// arguments: float[280], float[240], float[168], local float[64], local float[64], int 14, int 12, int 20
kernel void matmul_guarded(global const float *a, global const float *b, global float *c,
                           local float *ta, local float *tb, int m, int n, int k)
{
    const int side = get_local_size(0);
    const int lx = get_local_id(0), ly = get_local_id(1);
    const int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int k0 = 0; k0 < k; k0 += side) {
        ta[ly * side + lx] = (y < m && k0 + lx < k) ? a[y * k + k0 + lx] : 0;
        tb[ly * side + lx] = (x < n && k0 + ly < k) ? b[(k0 + ly) * n + x] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < side; i++)
            sum = mad(ta[ly * side + i], tb[i * side + lx], sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (x < n && y < m)
        c[y * n + x] = sum;
}
