// Images are read, written or only measured, and never take const.
// flags: -cl-std=CL2.0
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
float4 pixel(read_only image2d_t image, int2 at) { return read_imagef(image, nearest, at); }

kernel void images(
    read_only image2d_t in, // argument-has: access=read host_flag=CL_MEM_READ_ONLY could_be!=const; reject: missing-const, could-be-constant
    image3d_t unqualified, // argument-has: access=read; reject: missing-const
    read_only image2d_t measured, // argument-has: access=none
    read_write image2d_t only_read, // argument-has: access=read could_be=read_only
    read_write image2d_t only_written, // argument-has: access=write could_be=write_only
    read_write image2d_t both, // argument-has: access=read-write could_be!=read_only could_be!=write_only
    write_only image2d_t out) // argument-has: access=write host_flag=CL_MEM_WRITE_ONLY
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= get_image_width(measured))
        return;
    float4 v = pixel(in, at) + read_imagef(unqualified, nearest, (int4)(at, 0, 0));
    v += read_imagef(only_read, at) + read_imagef(both, at);
    write_imagef(only_written, at, v);
    write_imagef(both, at, v);
    write_imagef(out, at, v);
}
