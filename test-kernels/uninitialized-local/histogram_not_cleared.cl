// Bins are counted into without being cleared.
kernel void histogram(global const uchar *in, global uint *out)
{
    local uint bins[256];
    atomic_inc(&bins[in[get_global_id(0)]]); // expect: uninitialized-local
}
