// Uses that the compiled code does not show, and loops that hide their range.
float from_global(global const float *values) { return values[0]; }

kernel void hidden(
    global const float *inactive_call, // reject: could-be-constant
    global const float *folded_call, // reject: could-be-constant
    global const float *unused_alias, // reject: could-be-constant
    global volatile const int *polled, // reject: could-be-constant
    global float *out)
{
    global const float *spare = unused_alias;
    float v = inactive_call[0] + folded_call[0] + unused_alias[0] + polled[0];
#ifdef EXTRA
    v += from_global(inactive_call);
#endif
    if (0)
        v += from_global(folded_call);
    out[get_global_id(0)] = v;
}

kernel void ranges(
    global const float *counted_down, // expect: could-be-constant "warning: "
    global const float *window, // expect: could-be-constant "warning: "
    global const float *walked, // expect: could-be-constant "warning: "
    global const float *walked_far, // reject: could-be-constant
    global const float *large_square, // reject: could-be-constant
    global const float *by_byte, // expect: could-be-constant "warning: "
    global const float *by_short, // expect: could-be-constant "note: "
    global const float *by_size, // expect: could-be-constant "note: "
    global float *out, uchar byte, ushort index)
{
    float v = by_byte[byte] + by_short[index] + by_size[get_local_size(0)];
    for (int k = 99; k >= 0; k--)
        v += counted_down[k] + *walked++;
    for (int y = -2; y <= 2; y++)
        for (int x = -2; x <= 2; x++)
            v += window[(y + 2) * 5 + x + 2];
    for (int y = 0; y < 200; y++, walked_far += 1000)
        for (int x = 0; x < 200; x++)
            v += large_square[y * 200 + x] + *walked_far;
    out[get_global_id(0)] = v;
}

kernel void through_its_caller(global const float *gain, global float *out) // reject: could-be-constant
{
    out[get_global_id(0)] = gain[0];
}

kernel void caller(global float *values)
{
    through_its_caller(values, values + 1);
}
