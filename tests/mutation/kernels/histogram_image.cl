// A histogram of an image, with as many bins as the host chooses.
// launch: 16x16 in groups of 8x8
// arguments: float[210], uint[32] = 0, local uint[32], int 15, int 14, int 32, float 0.125
kernel void histogram_image(global const float *image, global uint *result, local uint *bins,
                            int width, int height, int bin_count, float scale)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const int flat = get_local_id(1) * get_local_size(0) + get_local_id(0);
    const int items = get_local_size(0) * get_local_size(1);
    for (int b = flat; b < bin_count; b += items)
        bins[b] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x < width && y < height)
        atomic_inc(bins + clamp((int)(image[y * width + x] * scale), 0, bin_count - 1));
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int b = flat; b < bin_count; b += items)
        if (bins[b])
            atomic_add(result + b, bins[b]);
}
