// Gravity between all pairs, with the bodies staged a block at a time.
// launch: 64 in groups of 32
// arguments: float[256], float[256], local float[128], float 0.01
kernel void nbody(global const float4 *bodies, global float4 *force, local float4 *block, float eps)
{
    const int lid = get_local_id(0), width = get_local_size(0);
    const int blocks = get_global_size(0) / width;
    const float4 me = bodies[get_global_id(0)];
    float3 pull = 0;
    for (int b = 0; b < blocks; b++) {
        block[lid] = bodies[b * width + lid];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < width; j++) {
            const float3 d = block[j].xyz - me.xyz;
            const float inverse = rsqrt(dot(d, d) + eps);
            pull += block[j].w * inverse * inverse * inverse * d;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    force[get_global_id(0)] = (float4)(pull, 0);
}
