// An inclusive scan between two local buffers whose pointers are swapped.
// launch: 128 in groups of 64
// arguments: float[128], float[128], local float[64], local float[64]
kernel void scan_ping_pong(global const float *in, global float *out, local float *from,
                           local float *to)
{
    const uint lid = get_local_id(0);
    from[lid] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint reach = 1; reach < get_local_size(0); reach *= 2) {
        to[lid] = lid >= reach ? from[lid] + from[lid - reach] : from[lid];
        barrier(CLK_LOCAL_MEM_FENCE);
        local float *swap = from;
        from = to;
        to = swap;
    }
    out[get_global_id(0)] = from[lid];
}
