// A seven-point stencil that marches through a volume one plane at a time.
// launch: 16x8 in groups of 8x8
// arguments: float[640], float[640], int 16, int 8, int 5
kernel void stencil_planes(global const float *in, global float *out, int nx, int ny, int nz)
{
    local float plane[8][8];
    const int i = get_local_id(0), j = get_local_id(1), area = nx * ny;
    int at = get_global_id(1) * nx + get_global_id(0);
    float below = in[at], here = in[at + area];
    for (int z = 1; z < nz - 1; z++) {
        at += area;
        const float above = in[at + area];
        barrier(CLK_LOCAL_MEM_FENCE);
        plane[j][i] = here;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (i > 0 && i < 7 && j > 0 && j < 7)
            out[at] = below + above + plane[j][i - 1] + plane[j][i + 1] + plane[j - 1][i] +
                      plane[j + 1][i] - 6 * here;
        below = here;
        here = above;
    }
}
