// A literal that a macro supplies is reported where the macro is used.
#define GAIN 0.3
kernel void macro(global float *v)
{
    v[get_global_id(0)] = GAIN * v[get_global_id(0)]; // expect: double-literal
}
