// A product of square matrices whose side is a multiple of the tile.
// launch: 32x32 in groups of 16x16
// arguments: float[1024], float[1024], float[1024], int 32
#define TILE 16

kernel void matmul_square(global const float *A, global const float *B, global float *C, int N)
{
    local float As[TILE][TILE], Bs[TILE][TILE];
    const int tx = get_local_id(0), ty = get_local_id(1);
    const int col = get_group_id(0) * TILE + tx, row = get_group_id(1) * TILE + ty;
    float acc = 0.0f;
    for (int t = 0; t < N / TILE; t++) {
        As[ty][tx] = A[row * N + t * TILE + tx];
        Bs[ty][tx] = B[(t * TILE + ty) * N + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++)
            acc += As[ty][k] * Bs[k][tx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    C[row * N + col] = acc;
}
