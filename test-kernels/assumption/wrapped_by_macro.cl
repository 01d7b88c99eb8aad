// The host turns this file into a string with a macro.
STRINGIFY( // expect: assumption "wrap code"
kernel void copy(
    global float *in, // expect: missing-const
    global float *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}
);
