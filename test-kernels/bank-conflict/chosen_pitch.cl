// The pitch may be odd, and then a column has no conflict.
kernel void flip(global const float *in, global float *out, local float *tile, int pitch)
{
    const int x = get_local_id(0), y = get_local_id(1);
    const int i = get_global_id(1) * get_global_size(0) + get_global_id(0);
    tile[y * pitch + x] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = tile[x * pitch + y]; // reject: bank-conflict
}
