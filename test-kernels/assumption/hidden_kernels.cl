// With no options this file compiles and holds no kernel at all.
#ifdef OP_COPY // expect: assumption "-DOP_COPY"
kernel void copy(
    global int *in, // expect: missing-const
    global int *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}
#elif defined(OP_SPREAD)
kernel void spread(global int *out)
{
    out[get_global_id(0) * 8] = 1; // expect: uncoalesced
}
#endif
