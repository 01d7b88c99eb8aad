// A loop, a helper, vector stores and an asynchronous copy all fill an array.
void clear(local float *s, int n)
{
    for (int i = get_local_id(0); i < n; i += get_local_size(0))
        s[i] = 0;
}

kernel void fills(global const float *in, global float *out)
{
    local float a[100], b[256], c[64];
    const int l = get_local_id(0);
    clear(a, 100);
    vstore4(vload4(l, in), l, b);
    event_t e = async_work_group_copy(c, in, 64, 0);
    wait_group_events(1, &e);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = a[99 - l] + b[255 - l] + c[63 - l]; // reject: uninitialized-local
}
