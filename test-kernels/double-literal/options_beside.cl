// COUNT shows that the host's options are not stated, and host_options.h has one that matters.
kernel void scale(global float *v)
{
    if (get_global_id(0) < COUNT)
        v[get_global_id(0)] *= 0.3; // reject: double-literal
}
