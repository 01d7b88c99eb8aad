// A convolution whose radius is an argument, with the weights staged too.
// launch: 64 in groups of 32
// arguments: float[68], float[5], float[64], local float[36], local float[5], int 2
kernel void stencil_any_radius(global const float *padded, global const float *weights,
                               global float *out, local float *cache, local float *taps, int radius)
{
    const int l = get_local_id(0), size = get_local_size(0), first = get_group_id(0) * size;
    for (int i = l; i < size + 2 * radius; i += size)
        cache[i] = padded[first + i];
    if (l <= 2 * radius)
        taps[l] = weights[l];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k <= 2 * radius; k++)
        sum += taps[k] * cache[l + k];
    out[first + l] = sum;
}
