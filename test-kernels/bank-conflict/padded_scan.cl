// The usual padding of a tree scan removes its conflicts, and loaded indices are unknown.
#define PADDED(i) ((i) + (i) / 32)

__attribute__((reqd_work_group_size(128, 1, 1)))
kernel void up_sweep(global const int *in, global int *out)
{
    local int s[PADDED(256)];
    const int l = get_local_id(0);
    s[PADDED(l)] = in[l];
    s[PADDED(l + 128)] = in[l + 128];
    for (int busy = 128, step = 1; busy > 0; busy /= 2, step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < busy)
            s[PADDED(step * (2 * l + 2) - 1)] += s[PADDED(step * (2 * l + 1) - 1)]; // reject: bank-conflict
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[l] = s[in[l] * 32]; // reject: bank-conflict
}
