// A value that an inactive branch uses.
kernel void used_in_another_build(global const int *in, global int *out)
{
    const int bias = in[get_global_id(0)]; // reject: dead-load
#ifdef BIASED
    out[get_global_id(0)] = bias;
#else
    out[get_global_id(0)] = 0;
#endif
}
