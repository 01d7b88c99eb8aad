// Values that are worked on, and still reach nothing.
kernel void computed(global const float *in, global float *out)
{
    const float root = sqrt(in[get_global_id(0)]) + 1; // expect: dead-load "warning: "
    out[get_global_id(0)] = 0;
}

kernel void vector_load(global const float *in)
{
    const float4 v = vload4(get_global_id(0), in); // expect: dead-load
}

kernel void one_of_two(global const float *in, global float *out)
{
    const float next = in[get_global_id(0) + 32]; // expect: dead-load "note: "
    out[get_global_id(0)] = in[get_global_id(0)]; // reject: dead-load
}
