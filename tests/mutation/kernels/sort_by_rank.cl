// Each work-item counts the smaller keys, and moves its own key to that place.
// launch: 64 in groups of 32
// arguments: uint[64], uint[64], local uint[32]
kernel void sort_by_rank(global const uint *in, global uint *out, local uint *keys)
{
    const int me = get_local_id(0), n = get_local_size(0);
    const uint mine = in[get_global_id(0)];
    keys[me] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    int rank = 0;
    for (int j = 0; j < n; j++)
        rank += keys[j] < mine || (keys[j] == mine && j < me);
    barrier(CLK_LOCAL_MEM_FENCE);
    keys[rank] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = keys[me];
}
