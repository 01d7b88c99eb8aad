// A stand-in for a macro may write what it is given, and one for statements may use anything.
kernel void element(
    global float *in, // expect: missing-const
    global float *out) // reject: missing-const, could-be-constant
{
    const int i = get_global_id(0);
    const float value = in[i];
    STORE(out[i], value); // expect: assumption "STORE"
}

kernel void in_expression(
    global float *cells, // reject: missing-const
    global float *out)
{
    out[get_global_id(0)] = EXCHANGE(cells[get_global_id(0)], 1.0f);
}

kernel void statements(
    global float *data, // reject: missing-const
    int count MORE_PARAMETERS) // expect: assumption "MORE_PARAMETERS"
{
    const float first = data[get_global_id(0)]; // reject: dead-load
    PROCESS; // expect: assumption "statements"
}

KERNEL_KEYWORD void qualified( // kernel-has: analyzed=true
    GLOBAL_SPACE float *in, // expect: missing-const
    GLOBAL_SPACE float *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}
