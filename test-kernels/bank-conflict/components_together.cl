// Compilers merge the components of one vector into one wider access.
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void together(global const float2 *in, global float *out)
{
    local float2 pairs[64];
    const int l = get_local_id(0);
    pairs[l].x = in[get_global_id(0)].y; // reject: bank-conflict
    pairs[l].y = in[get_global_id(0)].x; // reject: bank-conflict
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = pairs[63 - l].x - pairs[63 - l].y; // reject: bank-conflict
}

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void alone(global const float4 *in, global float *out)
{
    local float4 pixels[65];
    const int l = get_local_id(0);
    pixels[l] = pixels[l + 1] = in[get_group_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = pixels[l].w + pixels[l + 1].x; // expect: bank-conflict "4-way"
}
