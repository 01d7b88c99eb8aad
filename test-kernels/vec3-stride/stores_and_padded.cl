// A cast store to packed triples is wrong; buffers that hold fours are right.
kernel void store(global float *xyz)
{
    ((global float3 *)xyz)[get_global_id(0)] = (float3)(1, 2, 3); // expect: vec3-stride "vstore3"
}

kernel void declared(global float3 *points, global const float4 *moves)
{
    const int g = get_global_id(0);
    points[g] += ((global const float3 *)moves)[g]; // reject: vec3-stride
}

kernel void padded(global const float *xyzw, global float *out)
{
    const int g = get_global_id(0);
    out[g] = length(((global const float3 *)xyzw)[g]) * xyzw[4 * g + 3]; // reject: vec3-stride
}
