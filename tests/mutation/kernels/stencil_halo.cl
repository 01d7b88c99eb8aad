// A moving average whose first work-items also load the halo.
// launch: 128 in groups of 64
// arguments: float[120], float[120], local float[70], int 120
#define RADIUS 3

kernel void stencil_halo(global const float *in, global float *out, local float *window, int n)
{
    const int g = get_global_id(0), l = get_local_id(0), size = get_local_size(0);
    window[l + RADIUS] = in[min(g, n - 1)];
    if (l < RADIUS) {
        window[l] = in[clamp(g - RADIUS, 0, n - 1)];
        window[l + RADIUS + size] = in[min(g + size, n - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (g >= n)
        return;
    float sum = 0;
    for (int d = -RADIUS; d <= RADIUS; d++)
        sum += window[l + RADIUS + d];
    out[g] = sum / (2 * RADIUS + 1);
}
