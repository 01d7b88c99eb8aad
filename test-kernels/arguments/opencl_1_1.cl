// OpenCL C 1.1, which brought three-component vectors: they are as large as four.
// flags: -cl-std=CL1.1
__kernel void lengths(
    __global float3 *in, // argument: read contiguous; expect: missing-const
    __global float *out) // argument: write contiguous
{
    out[get_global_id(0)] = length(in[get_global_id(0)]); // reject: uncoalesced
}
