// Stores of different values to one address race; stores of one value do not.
kernel void own_values(global const float *in, global float *last)
{
    *last = in[get_global_id(0)]; // expect: data-race
}

kernel void one_argument(global int *status, int code)
{
    *status = code; // reject: data-race
}

kernel void value_of_the_group(global const int *in, global int *out)
{
    out[get_group_id(0)] = in[get_group_id(0)] + 1; // reject: data-race
}
