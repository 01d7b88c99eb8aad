// A tile has no room for the halo that is read.
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void bad(global float *x)
{
    local float tile[64];
    const int l = get_local_id(0);
    tile[l] = x[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] = tile[l + 1]; // expect: out-of-bounds "index 64"
}

kernel void size_left_to_the_host(global float *x)
{
    local float tile[18];
    const int l = get_local_id(0);
    tile[l + 1] = x[get_global_id(0)]; // reject: out-of-bounds
    barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] = l > 0 ? tile[l] : 0; // reject: out-of-bounds
}
