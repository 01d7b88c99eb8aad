// Repeating needs normalised coordinates, and a sampler keeps its meaning in a helper.
constant sampler_t tiled = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
constant sampler_t unit = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

float4 texel(read_only image2d_t image, sampler_t sampler, int x)
{
    return read_imagef(image, sampler, (int2)(x, 0)); // expect: sampler-mismatch
}

kernel void reads(read_only image2d_t image, sampler_t from_host, global float4 *out)
{
    const int x = get_global_id(0);
    const sampler_t soft = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
    float4 v = read_imagef(image, tiled, (float2)(x, 0)); // expect: sampler-mismatch
    v += read_imagef(image, soft, (int2)(x, 0)); // expect: sampler-mismatch
    v += texel(image, unit, x);
    v += read_imagef(image, unit, (float2)(x / 64.0f, 0)); // reject: sampler-mismatch
    v += read_imagef(image, from_host, (int2)(x, 0)); // reject: sampler-mismatch
    out[x] = v + read_imagef(image, (int2)(x, 0)); // reject: sampler-mismatch
}
