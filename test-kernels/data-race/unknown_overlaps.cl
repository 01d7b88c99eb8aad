// Overlaps that need aliased buffers, certain data or an implausible argument are not reported.
kernel void other_buffer(global const float *in, global float *out)
{
    out[get_global_id(0)] = in[get_global_id(0) + 1]; // reject: data-race
}

kernel void scatter(global const int *where, global float *out)
{
    out[where[get_global_id(0)]] += 1; // reject: data-race
}

kernel void pitched(global float *image, int pitch)
{
    image[get_global_id(1) * pitch + get_global_id(0)] *= 2; // reject: data-race
}

kernel void strided(global float *x, int step, int offset)
{
    x[offset + get_global_id(0) * step] *= 2; // reject: data-race
}

kernel void fold(global float *x, int upper)
{
    x[get_global_id(0)] += x[get_global_id(0) + upper]; // reject: data-race
}

kernel void copy_within(global float *x, int from, int to)
{
    x[to + get_global_id(0)] = x[from + get_global_id(0)]; // reject: data-race
}
