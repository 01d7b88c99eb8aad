// A 3x3 blur in two passes over a tile that the group loads together.
// launch: 16x16 in groups of 8x8
// arguments: float[210], float[210], int 15, int 14
#define B 8

__attribute__((reqd_work_group_size(B, B, 1)))
kernel void stencil_separable(global const float *src, global float *dst, int w, int h)
{
    local float raw[B + 2][B + 2], across[B + 2][B];
    const int lx = get_local_id(0), ly = get_local_id(1);
    const int x0 = get_group_id(0) * B, y0 = get_group_id(1) * B;
    for (int i = ly * B + lx; i < (B + 2) * (B + 2); i += B * B) {
        const int r = i / (B + 2), c = i % (B + 2);
        raw[r][c] = src[clamp(y0 + r - 1, 0, h - 1) * w + clamp(x0 + c - 1, 0, w - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int r = ly; r < B + 2; r += B)
        across[r][lx] = raw[r][lx] + 2 * raw[r][lx + 1] + raw[r][lx + 2];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x0 + lx < w && y0 + ly < h)
        dst[(y0 + ly) * w + x0 + lx] =
            (across[ly][lx] + 2 * across[ly + 1][lx] + across[ly + 2][lx]) / 16;
}
