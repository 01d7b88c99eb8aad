// Byte streams in their usual forms.
kernel void guarded(global uchar *pixels, int n)
{
    const int i = get_global_id(0);
    if (i < n)
        pixels[i] = 255 - pixels[i]; // expect: narrow-access "note: ", narrow-access "uchar4"
}

kernel void rows(global char *mask, int width)
{
    mask[get_global_id(1) * width + get_global_id(0)] = 0; // expect: narrow-access "char4"
}

kernel void grid_stride(global uchar *bytes, int n)
{
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        bytes[i] = 0; // expect: narrow-access
}
