// A helper's second call refills the tile that the first call may still be reading.
float mirror(float v, local float *tile)
{
    tile[get_local_id(0)] = v;
    barrier(CLK_LOCAL_MEM_FENCE);
    return tile[get_local_size(0) - 1 - get_local_id(0)]; // expect: data-race
}

kernel void twice(global float *a, local float *tile)
{
    const int g = get_global_id(0);
    const float first = mirror(a[g], tile); // expect: data-race
    a[g] = mirror(first * g, tile); // expect: data-race
}
