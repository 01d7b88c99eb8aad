// A stencil's neighbours, written as a loop.
kernel void window(global const float *in, global float *out)
{
    const int i = get_global_id(0);
    float sum = 0;
    for (int k = 1; k <= 3; k++)
        sum += in[i + k]; // reject: misaligned
    out[i] = sum;
}
