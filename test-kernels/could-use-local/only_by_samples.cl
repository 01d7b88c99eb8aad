// Work-items that meet only because of sample values, and a read that is staging already.
kernel void sparse_rows(global const int *starts, global const float *values, global float *out)
{
    const int row = get_global_id(1);
    float sum = 0;
    for (int k = starts[row]; k < starts[row + 1]; k += get_local_size(0))
        sum += values[k + get_local_id(0)]; // reject: could-use-local
    out[row * get_global_size(0) + get_global_id(0)] = sum;
}

kernel void blocks(global const float *in, global float *out, int side, int length)
{
    float sum = 0;
    for (int k = 0; k < side; k++)
        sum += in[clamp((int)get_global_id(0) * side + k, 0, length / side)]; // reject: could-use-local
    out[get_global_id(0)] = sum;
}

kernel void staging(global const float *in, global float *out, local float *row, int n)
{
    for (int k = 0; k < 16; k++)
        row[k * get_local_size(0) + get_local_id(0)] = in[get_global_id(0) + k]; // reject: could-use-local
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = row[get_local_id(0) + n];
}

// Local memory is indexed by dimension 0 alone, so a group is one row.
kernel void one_row(global const float *in, global float *out, local float *sums, int pitch)
{
    float sum = 0;
    for (int k = 0; k < 16; k++)
        sum += in[k * pitch + get_global_id(0)] * get_global_id(1); // reject: could-use-local
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[get_local_id(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(1) * pitch + get_global_id(0)] = sum - sums[0];
}

kernel void to_the_end_of_a_word(global const char *text, global int *ends)
{
    int end = get_global_id(0);
    while (text[end] != ' ') // reject: could-use-local
        end++;
    ends[get_global_id(0)] = end;
}

kernel void clamped_window(global const float *in, global float *out, int radius, int n)
{
    float sum = 0;
    for (int k = -radius; k <= radius; k++)
        sum += in[clamp((int)get_global_id(0) + k, 0, n - 1)]; // expect: could-use-local
    out[get_global_id(0)] = sum;
}
