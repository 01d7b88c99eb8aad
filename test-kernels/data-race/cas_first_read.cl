// A plain read may start a compare-and-swap loop.
void add_float(volatile global float *total, float v)
{
    union { uint bits; float number; } seen, next;
    do {
        seen.number = *total; // reject: data-race
        next.number = seen.number + v;
    } while (atomic_cmpxchg((volatile global uint *)total, seen.bits, next.bits) != seen.bits);
}

kernel void sum(global const float *in, global float *total)
{
    add_float(total, in[get_global_id(0)]);
}
