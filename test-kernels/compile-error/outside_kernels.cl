// Errors between the kernels leave those that they do not touch analysed.
constant Missing table[2] = {1, 2}; // expect: compile-error "Missing"
int counter; // expect: compile-error
typedef struct { Unknown field; } Broken; // expect: compile-error "Unknown"

kernel void untouched( // kernel-has: analyzed=true
    global float *in, // expect: missing-const
    global float *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}
// flags: --no-guess
