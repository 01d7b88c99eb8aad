// A header that is not found costs only the kernels that need it.
#include "absent.h" // expect: compile-error "absent.h"

kernel void untouched( // kernel-has: analyzed=true
    global float *in, // expect: missing-const
    global float *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}
// flags: --no-guess
