// Each half-warp asks for one address, which is the least that this device can do.
// flags: --device gt200
constant float weights[16] = {1, 2};
__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void weight_of_the_half_warp(global float *out)
{
    out[get_global_id(0)] = weights[get_local_id(0) / 16]; // reject: divergent-constant
}
