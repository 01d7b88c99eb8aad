// The address has too many factors for a polynomial, but its step has not.
kernel void patches(global float *out, int side)
{
    global float *next = out + side * side * (get_global_id(0) + get_global_id(1) * get_global_size(0));
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            *next++ = row - column; // expect: uncoalesced "stride side * side"
}
