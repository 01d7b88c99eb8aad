// Normalises each row, calling one reduction helper for the mean and again for the variance.
// launch: 128 in groups of 64
// arguments: float[400], float[400], local float[64], int 200
float group_sum(float value, local float *scratch)
{
    const int lid = get_local_id(0);
    scratch[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int offset = get_local_size(0) >> 1; offset; offset >>= 1) {
        if (lid < offset)
            scratch[lid] += scratch[lid + offset];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    const float total = scratch[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    return total;
}

kernel void layer_norm(global const float *x, global float *y, local float *scratch, int columns)
{
    x += get_group_id(0) * columns;
    y += get_group_id(0) * columns;
    float sum = 0, squares = 0;
    for (int c = get_local_id(0); c < columns; c += get_local_size(0))
        sum += x[c];
    const float mean = group_sum(sum, scratch) / columns;
    for (int c = get_local_id(0); c < columns; c += get_local_size(0))
        squares += (x[c] - mean) * (x[c] - mean);
    const float scale = rsqrt(group_sum(squares, scratch) / columns + 1e-5f);
    for (int c = get_local_id(0); c < columns; c += get_local_size(0))
        y[c] = (x[c] - mean) * scale;
}
