// Each group scans one long row chunk by chunk, and carries the running total along.
// launch: 64 in groups of 32
// arguments: int[200], int[200], int 100
#define CHUNK 32

__attribute__((reqd_work_group_size(CHUNK, 1, 1)))
kernel void scan_with_carry(global const int *in, global int *out, int length)
{
    local int padded[2 * CHUNK];
    const int l = get_local_id(0), row = get_group_id(0) * length;
    int carry = 0;
    padded[l] = 0;
    for (int base = 0; base < length; base += CHUNK) {
        int v = base + l < length ? in[row + base + l] : 0;
        padded[CHUNK + l] = v;
        for (int d = 1; d < CHUNK; d += d) {
            barrier(CLK_LOCAL_MEM_FENCE);
            v += padded[CHUNK + l - d];
            barrier(CLK_LOCAL_MEM_FENCE);
            padded[CHUNK + l] = v;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (base + l < length)
            out[row + base + l] = carry + v;
        carry += padded[2 * CHUNK - 1];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
