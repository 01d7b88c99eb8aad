// Casts at every element or every third are misaligned; those at whole vectors are not.
kernel void sliding(global const float *in, global float4 *out)
{
    out[get_global_id(0)] = *(global const float4 *)(in + get_global_id(0)); // expect: vector-alignment "vloadN"
}

kernel void triples(global uchar *rgb)
{
    *(global uchar4 *)(rgb + 3 * get_global_id(0)) = 0; // expect: vector-alignment "vstoreN"
}

kernel void good(global const float *in, global float4 *out, int pitch)
{
    const int g = get_global_id(0);
    out[g] = ((global const float4 *)(in + 8))[g]; // reject: vector-alignment
    out[g] += *(global const float4 *)(in + g * pitch); // reject: vector-alignment
    if (g % 4 == 0)
        out[g] += *(global const float4 *)(in + g); // reject: vector-alignment
}
