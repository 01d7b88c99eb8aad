// A pointer that goes where it cannot be followed may be written.
void elsewhere(global float *data);

kernel void escapes(
    global float *to_declared_function, // reject: missing-const
    global float *through_integer, // reject: missing-const
    global float *into_memory, // reject: missing-const
    global float *in_array, // reject: missing-const
    global float *also_in_array, // reject: missing-const
    global float *through_union, // reject: missing-const
    global float *compared, // expect: missing-const
    global ulong *addresses)
{
    const int i = get_global_id(0);
    const float v = compared != 0 ? compared[i] : into_memory[i];
    elsewhere(to_declared_function + i);
    *(global float *)((ulong)through_integer + 4 * i) = v;
    addresses[i] = (ulong)into_memory;
    global float *either[2] = {in_array, also_in_array};
    either[i & 1][i] = v;
    union { global float *real; global int *whole; } both = {through_union};
    both.whole[i] = 1;
}

kernel void ping_pong(
    global float *front, // reject: missing-const
    global float *back, // reject: missing-const
    int rounds)
{
    for (int k = 0; k < rounds; k++) {
        back[get_global_id(0)] = front[get_global_id(0)];
        global float *swap = front;
        front = back;
        back = swap;
    }
}
