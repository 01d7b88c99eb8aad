// Wide and narrow elements side by side have no conflict, though they may take several passes.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef struct { float x, y, z; } Point;

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void mirrored(global float *out)
{
    local uchar bytes[64];
    local double doubles[64];
    local float4 vectors[64];
    local Point points[64];
    const int l = get_local_id(0);
    bytes[l] = l; // access-has: bytes transactions=1
    doubles[l] = l; // access-has: doubles transactions=2
    vectors[l] = l; // access-has: vectors transactions=4
    points[l].y = l; // access-has: points transactions=1
    barrier(CLK_LOCAL_MEM_FENCE);
    out[l] = bytes[63 - l] + (float)doubles[63 - l] + length(vectors[63 - l]) + points[63 - l].y;
}

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void every_other_double(global double *out)
{
    local double s[128];
    const int l = get_local_id(0);
    s[l] = l;
    s[l + 64] = -l;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[l] = s[2 * l]; // expect: bank-conflict "2-way"; access-has: s transactions=4
}
