// An odd-even transposition sort with a helper that orders one pair.
// launch: 32 in groups of 16
// arguments: float[64]
#define COUNT 32

inline void order(local float *low, local float *high)
{
    const float a = *low, b = *high;
    *low = fmin(a, b);
    *high = fmax(a, b);
}

__attribute__((reqd_work_group_size(COUNT / 2, 1, 1)))
kernel void sort_odd_even(global float *data)
{
    local float v[COUNT];
    const int t = get_local_id(0);
    data += get_group_id(0) * COUNT;
    v[t] = data[t];
    v[t + COUNT / 2] = data[t + COUNT / 2];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int pass = 0; pass < COUNT / 2; pass++) {
        order(&v[2 * t], &v[2 * t + 1]);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (2 * t + 2 < COUNT)
            order(&v[2 * t + 1], &v[2 * t + 2]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[t] = v[t];
    data[t + COUNT / 2] = v[t + COUNT / 2];
}
