// The padding that the message names, and layouts that need none.
__attribute__((reqd_work_group_size(32, 8, 1)))
kernel void declared_rows(global const float *in, global float *out)
{
    local float tile[32][32];
    const int x = get_local_id(0), y = get_local_id(1);
    for (int k = 0; k < 32; k += 8)
        tile[y + k][x] = in[(y + k) * 32 + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 32; k += 8)
        out[(y + k) * 32 + x] = tile[x][y + k]; // expect: bank-conflict "32-way", bank-conflict "32 to 33"
}

__attribute__((reqd_work_group_size(32, 32, 1)))
kernel void flat(global const float *in, global float *out, local float *tile)
{
    const int x = get_local_id(0), y = get_local_id(1);
    tile[y * 32 + x] = in[y * 32 + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[y * 32 + x] = tile[x * 32 + y]; // expect: bank-conflict "32-way", bank-conflict "i + i / 32"
}

__attribute__((reqd_work_group_size(32, 32, 1)))
kernel void swizzled(global const float *in, global float *out)
{
    local float tile[32][32];
    const int x = get_local_id(0), y = get_local_id(1);
    tile[y][x ^ y] = in[y * 32 + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[y * 32 + x] = tile[x][x ^ y]; // reject: bank-conflict; access-has: tile transactions=1
}

kernel void row_length_from_the_host(global float *out, local float *tile, int pitch)
{
    const int l = get_local_id(0);
    tile[l] = l;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[l] = tile[l * pitch]; // reject: bank-conflict
}
