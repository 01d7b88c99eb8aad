// A finding must hold for every value that the host may choose.
kernel void either_layout(global const float *in, global float *out, int by_rows, int n)
{
    const int i = get_global_id(0);
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += in[by_rows ? i * n + k : k * get_global_size(0) + i]; // reject: uncoalesced
    out[i] = sum;
}

kernel void pairs(global const float *in, global float *out, int size)
{
    const int i = get_global_id(0);
    if (size == 2)
        out[i] = in[i * size] + in[i * size + 1]; // reject: uncoalesced
}

kernel void general_path(global const float *in, global float *out, int inc)
{
    const int i = get_global_id(0);
    if (inc == 1)
        out[i] = in[i];
    else
        out[i] = in[i * inc]; // expect: uncoalesced "unless 'inc' is 1"
}

kernel void two_steps(global float *cells, int a, int b)
{
    cells[get_global_id(0) * a + get_global_id(1) * b] = 0; // expect: uncoalesced "note: "
}
