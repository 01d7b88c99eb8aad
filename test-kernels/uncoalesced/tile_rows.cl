// A group that copies a tile with its halo takes whole rows, and cannot do better.
__attribute__((reqd_work_group_size(32, 8, 1)))
kernel void wide_tile(global const uchar *in, global uchar *out, int pitch, local uchar *tile)
{
    const int l = get_local_id(1) * 32 + get_local_id(0);
    const int left = get_group_id(0) * 32 + 30, top = get_group_id(1) * 8;
    for (int k = l; k < 36 * 12; k += 256)
        tile[k] = in[(top + k / 36) * pitch + left + k % 36]; // reject: uncoalesced
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(1) * pitch + get_global_id(0)] = tile[l + 36];
}

kernel void short_runs(global const uchar *in, global uchar *out)
{
    const int i = get_global_id(0);
    out[i] = in[i / 4 * 256 + i % 4]; // expect: uncoalesced
}
