// Two halves that take turns need only one barrier in each round.
kernel void sum_tiles(global const float *in, global float *out, int tiles)
{
    local float tile[2][64];
    const int l = get_local_id(0);
    float sum = 0;
    for (int t = 0; t < tiles; t++) {
        tile[t & 1][l] = in[t * 64 + l]; // reject: data-race
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += tile[t & 1][63 - l]; // reject: data-race
    }
    out[get_global_id(0)] = sum;
}
