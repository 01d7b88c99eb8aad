// A helper may be called again after a barrier, or on another tile.
float mirror(float v, local float *tile)
{
    tile[get_local_id(0)] = v; // reject: data-race
    barrier(CLK_LOCAL_MEM_FENCE);
    return tile[get_local_size(0) - 1 - get_local_id(0)]; // reject: data-race
}

kernel void after_barrier(global float *a, local float *tile)
{
    const int g = get_global_id(0);
    const float first = mirror(a[g], tile);
    barrier(CLK_LOCAL_MEM_FENCE);
    a[g] = mirror(first * g, tile);
}

kernel void two_tiles(global float *a, local float *one, local float *other)
{
    const int g = get_global_id(0);
    a[g] = mirror(mirror(a[g], one) * g, other);
}
