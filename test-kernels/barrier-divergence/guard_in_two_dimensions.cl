// The edge tiles of an image lose work-items before the barrier.
kernel void bad(global float *image, local float *tile, int w, int h)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= w || y >= h)
        return;
    tile[get_local_id(1) * get_local_size(0) + get_local_id(0)] = image[y * w + x];
    barrier(CLK_LOCAL_MEM_FENCE); // expect: barrier-divergence
    image[y * w + x] -= tile[0];
}

kernel void good(global float *image, int w, int h)
{
    if (get_group_id(0) * get_local_size(0) >= w || get_group_id(1) * get_local_size(1) >= h)
        return;
    barrier(CLK_GLOBAL_MEM_FENCE); // reject: barrier-divergence
}

kernel void divided_by_the_group(global float *image, int rows)
{
    if (get_global_id(0) / get_local_size(0) >= rows)
        return;
    barrier(CLK_GLOBAL_MEM_FENCE); // reject: barrier-divergence
}
