// A G80 serves each lane alone once the run is shifted, for a stencil too.
// flags: --device g80
kernel void difference(global const float *in, global float *out)
{
    const int i = get_global_id(0);
    const float here = in[i]; // reject: misaligned
    out[i] = in[i + 1] - here; // expect: misaligned "warning: ", misaligned "1024 bytes instead of 128"; reject: uncoalesced
}

kernel void half_a_run(global const float *in, global float *out)
{
    out[get_global_id(0)] = in[get_global_id(0) + 8]; // expect: misaligned "warning: "
}

kernel void whole_run(global const float *in, global float *out)
{
    out[get_global_id(0)] = in[get_global_id(0) + 16]; // reject: misaligned
}

kernel void first_lane_idle(global const float *in, global float *out)
{
    const int i = get_global_id(0);
    if (get_local_id(0) > 0)
        out[i] = in[i]; // reject: misaligned, uncoalesced
}
