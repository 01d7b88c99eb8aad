// Work-items beyond the length leave their slots unset, and the sum reads them.
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void half_filled(global const float *in, global float *out)
{
    local float s[64];
    const int l = get_local_id(0);
    if (l < 32)
        s[l] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < 32)
        out[get_group_id(0) * 32 + l] = s[l] + s[l + 32]; // expect: uninitialized-local
}

kernel void as_wide_as_the_array(global const float *in, global float *out)
{
    local float s[512];
    s[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = s[511]; // reject: uninitialized-local
}

kernel void narrower_than_the_array(global const float *in, global float *out)
{
    local float s[1024];
    s[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = s[get_local_size(0) - 1]; // reject: uninitialized-local
}
