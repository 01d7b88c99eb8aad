// flags: --device g80
// The copy of a huge struct is seen, but not followed word by word.
typedef struct { char bytes[500000000]; } Slab;

kernel void pass_on(
    global const Slab *in, // argument-has: access=read
    global Slab *out)      // argument-has: access=read-write
{
    const int i = get_local_id(0);
    out[i] = in[i];
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[i + get_local_size(0)] = out[get_local_size(0) - 1 - i];
}
