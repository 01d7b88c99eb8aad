// A read_write image that goes one way only.
// flags: -cl-std=CL2.0
kernel void copy(
    read_write image2d_t from, // expect: image-access "note: ", image-access "read_only"
    read_write image2d_t to) // expect: image-access "write_only"
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x < get_image_width(to))
        write_imagef(to, at, read_imagef(from, at));
}

void put(read_write image2d_t image, int2 at, float4 color)
{
    write_imagef(image, at, color);
}

kernel void written_by_a_helper(read_write image2d_t image) // reject: image-access
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    put(image, at, 1 - read_imagef(image, at));
}

kernel void written_in_another_build(read_write image2d_t image, global float4 *out) // reject: image-access
{
    const int2 at = (int2)(get_global_id(0), 0);
    out[at.x] = read_imagef(image, at);
#ifdef CLEAR
    write_imagef(image, at, (float4)0);
#endif
}

kernel void already_narrow(read_only image2d_t from, write_only image2d_t to) // reject: image-access
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(to, at, read_imagef(from, at));
}
