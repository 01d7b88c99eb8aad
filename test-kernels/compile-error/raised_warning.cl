#include "raised_warning.h"

kernel void strict(global int *out)
{
    int spare; // expect: compile-error "unused variable"
    out[get_global_id(0)] = 1;
}
