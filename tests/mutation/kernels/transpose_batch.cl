// Transposes a batch of small matrices in place, reusing one tile.
// launch: 16x8 in groups of 8x8
// arguments: int[384], local int[64], uint 6
kernel void transpose_batch(global int *matrices, local int *tile, uint count)
{
    const uint side = get_local_size(0), i = get_local_id(0), j = get_local_id(1);
    for (uint m = get_group_id(0); m < count; m += get_num_groups(0)) {
        global int *matrix = matrices + m * side * side;
        tile[j * side + i] = matrix[j * side + i];
        barrier(CLK_LOCAL_MEM_FENCE);
        matrix[j * side + i] = tile[i * side + j];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
