// Of the usual tree reductions, only the one with a doubling stride has conflicts.
__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void halving(global const float *in, global float *out)
{
    local float s[256];
    const int l = get_local_id(0);
    s[l] = in[get_global_id(0)];
    for (int half_size = 128; half_size > 0; half_size /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < half_size)
            s[l] += s[l + half_size]; // reject: bank-conflict
    }
    if (l == 0)
        out[get_group_id(0)] = s[0];
}

__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void idle_lanes(global const float *in, global float *out)
{
    local float s[256];
    const int l = get_local_id(0);
    s[l] = in[get_global_id(0)];
    for (int step = 1; step < 256; step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l % (2 * step) == 0)
            s[l] += s[l + step]; // reject: bank-conflict; access-has: s transactions=1
    }
    if (l == 0)
        out[get_group_id(0)] = s[0];
}

__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void doubling(global const float *in, global float *out)
{
    local float s[256];
    const int l = get_local_id(0);
    s[l] = in[get_global_id(0)];
    for (int step = 1; step < 256; step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const int at = 2 * step * l;
        if (at < 256)
            s[at] += s[at + step]; // expect: bank-conflict "warning: "
    }
    if (l == 0)
        out[get_group_id(0)] = s[0];
}
