// A literal that is passed for a float is only converted.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
float scaled(float v, float by) { return v * by; }

kernel void argument(global float *v)
{
    v[get_global_id(0)] = scaled(v[get_global_id(0)], 0.3); // reject: double-literal
}

kernel void components(global float2 *v)
{
    v[get_global_id(0)] += (float2)(0.3, 0.7); // reject: double-literal
}
