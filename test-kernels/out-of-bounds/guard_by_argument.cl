// A guard clears an index only if it leaves as much room as the index takes.
kernel void mirrored(global const float *in, global float *out, int width, int reach)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (y < reach)
        out[y * width + x] = in[(reach - y) * width + x]; // reject: out-of-bounds
    else
        out[y * width + x] = in[(y - reach) * width + x]; // reject: out-of-bounds
}

kernel void one_short(global const float *in, global float *out, int reach)
{
    int x = get_global_id(0);
    if (x >= reach)
        out[x] = in[x - reach - 1]; // expect: out-of-bounds
}

kernel void one_row_short(global const float *in, global float *out, int width)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (y >= 1)
        out[y * width + x] = in[(y - 2) * width + x]; // expect: out-of-bounds
}

kernel void other_dimension(global const float *in, global float *out, int width)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= 1)
        out[y * width + x] = in[(y - 1) * width + x]; // expect: out-of-bounds
}

// Only a later group comes far enough, although the index is the same for all work-items.
kernel void later_group(global float *out)
{
    float kept[4] = {0};
    for (int j = 0; j < 8; j++)
        if (j <= get_group_id(0))
            kept[j] = j; // expect: out-of-bounds
    out[get_global_id(0)] = kept[get_local_id(0) % 4];
}
