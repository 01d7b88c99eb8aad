// A matrix-vector product in which each group loops over rows.
// launch: 64 in groups of 32
// arguments: float[600], float[100], float[6], local float[32], uint 100, uint 6
kernel void matvec_rows(global const float *m, global const float *v, global float *out,
                        local float *partial, uint width, uint height)
{
    for (uint row = get_group_id(0); row < height; row += get_num_groups(0)) {
        float sum = 0;
        for (uint x = get_local_id(0); x < width; x += get_local_size(0))
            sum += m[row * width + x] * v[x];
        partial[get_local_id(0)] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0) {
            float total = 0;
            for (uint t = 0; t < get_local_size(0); t++)
                total += partial[t];
            out[row] = total;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
