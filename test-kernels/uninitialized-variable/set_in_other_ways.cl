// Components, out-parameters, both arms and an earlier round of a loop all set a variable.
kernel void sets(global const float *in, global float4 *out, int n)
{
    float4 v;
    float cosine, sign, previous;
    v.x = sincos(in[0], &cosine);
    v.y = cosine; // reject: uninitialized-variable
    if (n > 0)
        sign = 1;
    else
        sign = -1;
    v.zw = sign; // reject: uninitialized-variable
    for (int i = 0; i < n; i++) {
        if (i > 0)
            v += in[i] - previous; // reject: uninitialized-variable
        previous = in[i];
    }
    out[get_global_id(0)] = v; // reject: uninitialized-variable
}
