// An offset that the user states is as good as a literal.
// flags: --device gt200 --assume first=1 --assume second=64
kernel void shifted(global const float *a, global const float *b, global float *out, int first,
                    int second)
{
    const int i = get_global_id(0);
    out[i] = a[i + first] // expect: misaligned "warning: ", misaligned "224 bytes instead of 128"
           + b[i + second]; // reject: misaligned
}
