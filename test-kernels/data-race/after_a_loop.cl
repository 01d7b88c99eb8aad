// An index that a loop has moved on, and a pointer that is one of several buffers.
kernel void last_row(global float *out, int pitch, int rows)
{
    int at = get_global_id(0);
    for (int row = 0; row < rows; row++, at += pitch)
        out[at] = row;
    out[at] = -1; // reject: data-race
}

kernel void last_row_of_pairs(global float *out, int pitch, int rows)
{
    int at = get_global_id(0) / 2;
    for (int row = 0; row < rows; row++)
        at += pitch;
    out[at] += 1; // expect: data-race
}

kernel void own_plane(global float *even, global float *odd)
{
    int x = get_global_id(0);
    global float *plane = x % 2 ? odd : even;
    plane[x] += 1; // reject: data-race
}

kernel void shifted_plane(global float *even, global float *odd)
{
    int x = get_global_id(0);
    global float *plane = x % 3 ? odd : x % 2 ? even : odd + 1;
    plane[x] += 1; // expect: data-race, uncoalesced
}
