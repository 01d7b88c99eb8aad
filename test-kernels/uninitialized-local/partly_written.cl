// The elements that are read are not those that were written.
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void halo_forgotten(global float *x)
{
    local float tile[66];
    const int l = get_local_id(0);
    tile[l + 1] = x[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] = tile[l]; // expect: uninitialized-local "element 0"
}

kernel void counter_not_cleared(global int *out)
{
    local int count;
    out[get_global_id(0)] = atomic_inc(&count); // expect: uninitialized-local
}
