// Only an offset that is known, and that splits a segment, is reported.
kernel void shifted_store(global const float *in, global float *out)
{
    const int i = get_global_id(0);
    out[i + 3] = in[i]; // expect: misaligned "note: ", misaligned "writing 'out'", misaligned "160 bytes instead of 128"
}

kernel void moved_pointer(global const float *in, global float *out)
{
    global const float *body = in + 1;
    out[get_global_id(0)] = body[get_global_id(0)]; // expect: misaligned "'in'"
}

kernel void offset_from_the_host(global const float *in, global float *out, int first)
{
    out[get_global_id(0)] = in[get_global_id(0) + first]; // reject: misaligned
}

kernel void rows(global const float *in, global float *out, int width)
{
    const int at = get_global_id(1) * width + get_global_id(0);
    out[at] = in[at]; // reject: misaligned
}

kernel void reversed(global const float *in, global float *out)
{
    out[get_global_id(0)] = in[get_global_size(0) - 1 - get_global_id(0)]; // reject: misaligned
}

kernel void two_vectors_on(global const float4 *in, global float4 *out)
{
    out[get_global_id(0)] = in[get_global_id(0) + 2]; // reject: misaligned
}
