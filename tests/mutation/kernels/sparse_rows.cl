// A sparse matrix-vector product with eight work-items for each row.
// launch: 64 in groups of 32
// arguments: float[256], uchar[256], int[7], float[256], float[6], int 6
#define LANES 8

kernel void sparse_rows(global const float *values, global const uchar *columns,
                        global const int *starts, global const float *x, global float *y, int rows)
{
    local float sums[128];
    const int t = get_local_id(0), lane = t % LANES, row = get_global_id(0) / LANES;
    float sum = 0;
    if (row < rows)
        for (int j = starts[row] + lane; j < starts[row + 1]; j += LANES)
            sum += values[j] * x[columns[j]];
    sums[t] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int w = LANES / 2; w > 0; w >>= 1) {
        if (lane < w)
            sums[t] += sums[t + w];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lane == 0 && row < rows)
        y[row] = sums[t];
}
