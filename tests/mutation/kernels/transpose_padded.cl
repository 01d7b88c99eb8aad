// A guarded transpose through a padded tile.
// launch: 32x32 in groups of 16x16
// arguments: float[840], float[840], int 30, int 28
#define DIM 16

kernel void transpose_padded(global float *out, global const float *in, int width, int height)
{
    local float tile[DIM][DIM + 1];
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height)
        tile[get_local_id(1)][get_local_id(0)] = in[y * width + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    x = get_group_id(1) * DIM + get_local_id(0);
    y = get_group_id(0) * DIM + get_local_id(1);
    if (x < height && y < width)
        out[y * height + x] = tile[get_local_id(0)][get_local_id(1)];
}
