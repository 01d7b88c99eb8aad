// Forward substitution, one system for each group, with the unknown passed through a scalar.
// launch: 32 in groups of 16
// arguments: float[512], float[32], int 16
kernel void solve_triangular(global const float *lower, global float *rhs, int n)
{
    local float solved;
    const int row = get_local_id(0), system = get_group_id(0);
    lower += system * n * n;
    float b = rhs[system * n + row];
    for (int k = 0; k < n; k++) {
        if (row == k)
            solved = b = b / lower[k * n + k];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (row > k)
            b -= lower[row * n + k] * solved;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    rhs[system * n + row] = b;
}
