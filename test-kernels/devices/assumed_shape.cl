// A finding names the work-group when its figures rest on a guess, and only then.
kernel void guessed(global float *out, int height)
{
    out[get_global_id(0) * height + get_global_id(1)] = 0; // expect: uncoalesced "assum"
}

__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void required(global float *out, int height)
{
    out[get_global_id(0) * height + get_global_id(1)] = 0; // expect: uncoalesced; reject: uncoalesced "assum"
}

kernel void any_shape(global float *out)
{
    out[get_global_id(0) * 32] = 0; // expect: uncoalesced; reject: uncoalesced "assum"
}
