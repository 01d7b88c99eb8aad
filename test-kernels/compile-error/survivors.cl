// An error costs only the kernel that it stands in, and hides no write.
void broken_helper(global float *values)
{
    values[0] = undeclared; // expect: compile-error "undeclared"
}

kernel void before( // kernel-has: analyzed=true
    global float *in, // expect: missing-const
    global float *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}

kernel void broken( // kernel-has: analyzed=false
    global float *values) // reject: missing-const, could-be-constant
{
    float v = values[0] // expect: compile-error
    values[1] = v;
}

kernel void calls_broken_helper(
    global float *values, // reject: missing-const, could-be-constant
    global float *out)
{
    broken_helper(values);
    out[get_global_id(0)] = values[0];
}

kernel void unknown_type( // kernel-has: analyzed=false
    global Missing *items) // expect: compile-error "Missing"
{
}

kernel void writes_read_only_image(read_only image2d_t image)
{
    write_imagef(image, (int2)(0, 0), (float4)(0.0f)); // expect: compile-error; reject: access-qualifier
}

kernel void after(global float *out) // kernel-has: analyzed=true
{
    out[get_global_id(0) * 4] = 0.0f; // expect: uncoalesced
}
// flags: --no-guess
