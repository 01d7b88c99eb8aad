// The written-out tail of a reduction trusts the lock step of a warp.
#define STEP(s, l, w) s[l] += s[l + w]
kernel void tail(global const float *in, global float *out)
{
    volatile local float s[64];
    const int l = get_local_id(0);
    s[l] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < 2) {
        STEP(s, l, 2);
        STEP(s, l, 1); // expect: data-race
    }
    if (l == 0)
        out[get_group_id(0)] = s[0];
}
