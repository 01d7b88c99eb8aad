// An exclusive scan of two elements for each work-item, up a tree and down again.
// launch: 64 in groups of 32
// arguments: uint[128], uint[128], uint[2], local uint[64]
kernel void scan_two_sweeps(global const uint *in, global uint *out, global uint *totals,
                            local uint *tree)
{
    const int t = get_local_id(0), n = 2 * get_local_size(0), g = get_global_id(0);
    tree[2 * t] = in[2 * g];
    tree[2 * t + 1] = in[2 * g + 1];
    int span = 1;
    for (int pairs = n / 2; pairs > 0; pairs /= 2, span *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (t < pairs) {
            const int right = 2 * span * (t + 1) - 1;
            tree[right] += tree[right - span];
        }
    }
    if (t == 0) {
        totals[get_group_id(0)] = tree[n - 1];
        tree[n - 1] = 0;
    }
    for (int pairs = 1; pairs < n; pairs *= 2) {
        span /= 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (t < pairs) {
            const int right = 2 * span * (t + 1) - 1;
            const uint left = tree[right - span];
            tree[right - span] = tree[right];
            tree[right] += left;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[2 * g] = tree[2 * t];
    out[2 * g + 1] = tree[2 * t + 1];
}
