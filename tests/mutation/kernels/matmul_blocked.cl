// A product in which each work-item keeps four rows of the result in registers.
// launch: 32x8 in groups of 16x4
// arguments: float[1024], float[1024], float[1024], int 32, int 32
#define SIDE 16
#define ROWS 4

void load_tile(local float *tile, global const float *from, int pitch)
{
    for (int r = get_local_id(1); r < SIDE; r += SIDE / ROWS)
        tile[r * SIDE + get_local_id(0)] = from[r * pitch + get_local_id(0)];
}

__attribute__((reqd_work_group_size(SIDE, SIDE / ROWS, 1)))
kernel void matmul_blocked(global const float *a, global const float *b, global float *c, int n,
                           int depth)
{
    local float left[SIDE * SIDE], right[SIDE * SIDE];
    const int x = get_local_id(0), y = get_local_id(1) * ROWS;
    const int top = get_group_id(1) * SIDE, first = get_group_id(0) * SIDE;
    float acc[ROWS] = {0};
    for (int k0 = 0; k0 < depth; k0 += SIDE) {
        barrier(CLK_LOCAL_MEM_FENCE);
        load_tile(left, a + top * depth + k0, depth);
        load_tile(right, b + k0 * n + first, n);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < SIDE; k++)
            for (int r = 0; r < ROWS; r++)
                acc[r] += left[(y + r) * SIDE + k] * right[k * SIDE + x];
    }
    for (int r = 0; r < ROWS; r++)
        c[(top + y + r) * n + first + x] = acc[r];
}
