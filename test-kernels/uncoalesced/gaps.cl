// Neighbouring accesses excuse each other only if they really fill the gaps.
kernel void filled(global const float *in, global float *out)
{
    const int i = get_global_id(0);
    out[2 * i] = in[2 * i + 1]; // reject: uncoalesced
    out[2 * i + 1] = in[2 * i]; // reject: uncoalesced
}

kernel void other_buffer(global const float *even, global const float *odd, global float *out)
{
    const int i = get_global_id(0);
    float v = even[2 * i]; // expect: uncoalesced
    v += odd[2 * i + 1]; // expect: uncoalesced
    out[i] = v;
}

kernel void mostly_empty(global const float *in, global float *out)
{
    const int i = get_global_id(0);
    out[i] = in[16 * i] + in[16 * i + 1]; // expect: uncoalesced
}

kernel void same_bytes_twice(global float *values)
{
    values[get_global_id(0) * 2] += 1.0f; // expect: uncoalesced
}

kernel void either_branch(global const float *in, global float *out, int odd)
{
    const int i = get_global_id(0);
    if (odd)
        out[i] = in[2 * i + 1]; // expect: uncoalesced
    else
        out[i] = -in[2 * i]; // expect: uncoalesced
}
