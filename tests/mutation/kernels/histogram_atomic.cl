// A histogram of bytes, counted in local memory and then merged.
// launch: 128 in groups of 64
// arguments: uchar[1000], uint[256] = 0, uint 1000
#define BINS 256

kernel void histogram_atomic(global const uchar *pixels, global uint *histogram, uint n)
{
    local uint bins[BINS];
    for (uint b = get_local_id(0); b < BINS; b += get_local_size(0))
        bins[b] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&bins[pixels[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint b = get_local_id(0); b < BINS; b += get_local_size(0))
        atomic_add(&histogram[b], bins[b]);
}
