// A pointer to __constant converts to no other address space, not even by a cast.
// flags: -cl-std=CL2.0
float from_global(global const float *values) { return values[0]; }
float from_anywhere(const float *values) { return values[0]; }

kernel void conversions(
    global const float *to_global_helper, // reject: could-be-constant
    global const float *to_generic_helper, // reject: could-be-constant
    global const float *aliased, // reject: could-be-constant
    global const float *cast, // reject: could-be-constant
    global const float *prefetched, // reject: could-be-constant
    global const float *one_of_two, // reject: could-be-constant
    global const float *vector_loaded, // expect: could-be-constant
    global float *out, int n)
{
    const int i = get_global_id(0);
    global const float *alias = aliased;
    prefetch(prefetched, 4);
    float v = from_global(to_global_helper) + from_anywhere(to_generic_helper) + alias[0];
    v += ((global const float2 *)cast)->x + prefetched[0] + vload4(0, vector_loaded).y;
    out[i] = v + *(n ? one_of_two : out + i);
}
