// Each work-item's second store lands on its neighbour's first, with another value.
kernel void pairs(global const float *re, global const float *im, global float *out)
{
    const int g = get_global_id(0);
    out[g] = re[g];
    out[g + 1] = im[g]; // expect: data-race
}
