// A limit that both sides write beyond is no length of that buffer.
kernel void mirrored(global const float *in, global float *out, int margin)
{
    int x = get_global_id(0);
    if (x > margin)
        out[x] = in[x - margin - 1];
    else
        out[x] = in[margin - x]; // reject: unguarded-access
}

kernel void padded(global const float *in, global float *out, int count)
{
    int x = get_global_id(0);
    if (x <= count) {
        out[x] = 1; // reject: unguarded-access
        out[x] += in[x]; // expect: unguarded-access "'in'"
    } else {
        out[x] = 0;
    }
}
