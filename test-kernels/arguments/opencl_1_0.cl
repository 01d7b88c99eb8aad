// OpenCL C 1.0, whose atomics are an extension.
// flags: -cl-std=CL1.0
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
__kernel void histogram(
    __global uchar *in, // argument: read contiguous; expect: missing-const
    __global int *bins) // argument: read-write data-dependent
{
    atom_inc(&bins[in[get_global_id(0)]]);
}
