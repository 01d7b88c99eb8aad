// The usual address-space mistakes get a cure, and spare the other kernels.
kernel void scalar_in_global(
    global int *out,
    global int length) // expect: compile-error "error: ", compile-error "private"
{
    out[get_global_id(0)] = length;
}

kernel void no_space(
    float *values) // expect: compile-error "__global"
{
    values[get_global_id(0)] = 0.0f;
}

kernel void local_in_loop(global int *out)
{
    for (int k = 0; k < 2; k++) {
        local int tile[64]; // expect: compile-error "outermost"
        out[k] = tile[k];
    }
}

kernel void sound( // kernel-has: analyzed=true
    global int *in, // expect: missing-const
    global int *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}
