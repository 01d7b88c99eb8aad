// The file refuses to compile until the host picks a precision, and one include exists only in an IDE.
#include "ide_keywords.h" // reject: compile-error; expect: assumption "taken as empty"
#if defined(USE_FLOAT)
typedef float real;
#elif defined(USE_DOUBLE)
typedef double real;
#else
#error pick a precision // reject: compile-error
#endif

kernel void negate(
    global real *in, // expect: missing-const
    global real *out)
{
    out[get_global_id(0)] = -in[get_global_id(0) * 16]; // expect: uncoalesced "stride 16"
}
