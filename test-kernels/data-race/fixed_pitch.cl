// A pitch that is a constant tells how wide the launch is.
kernel void narrow_rows(global float *m)
{
    m[get_global_id(1) * 8 + get_global_id(0)] += 1; // reject: data-race
}

kernel void three_channels(global float *rgb)
{
    rgb[get_global_id(0) * 3 + get_global_id(1)] *= 2; // reject: data-race
}
