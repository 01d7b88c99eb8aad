// A guard asks only that the name be defined, so it stays a symbol.
#ifndef ROW
#error ROW is needed // reject: compile-error
#endif

kernel void column(global const int *in, global int *out)
{
    out[get_global_id(0)] = in[get_global_id(0) * ROW]; // expect: assumption "ROW"; access-has: in stride=ROW
}
