// flags: --no-guess
kernel void scaled(global int *out)
{
    out[get_global_id(0)] = FACTOR; // expect: compile-error "FACTOR"
}
