// Jumps into a loop make control flow that has no proper loops; the analysis must still end.
kernel void tangled(
    global const int *in, // argument-has: access=read
    global int *out)      // argument: write contiguous
{
    const int i = get_global_id(0);
    int state = in[i], sum = 0;
    if (state & 1)
        goto second;
    while (state > 0) {
    first:
        sum += 1;
        if (state & 2)
            goto after;
        state -= 4;
    second:
        switch (state & 12) {
        case 4:
            for (; sum < 9; sum++) {
            case 8:
                if (sum == state)
                    goto first;
            }
        }
        state >>= 1;
    }
    sum = -sum;
after:
    if (--state > 100)
        goto second;
    out[i] = sum;
}
