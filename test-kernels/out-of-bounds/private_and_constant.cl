// Indices past the end of private and constant arrays.
constant float weights[3] = {0.25f, 0.5f, 0.25f};

kernel void one_too_many(global const float *in, global float *out)
{
    float window[4];
    for (int i = 0; i <= 4; i++)
        window[i] = in[get_global_id(0) + i]; // expect: out-of-bounds "index 4"
    out[get_global_id(0)] = window[0] + window[3];
}

kernel void not_shifted(global float *out)
{
    for (int d = -1; d <= 1; d++)
        out[get_global_id(0)] += weights[d]; // expect: out-of-bounds "index -1"
}

kernel void wrong_mask(global float *out)
{
    out[get_global_id(0)] = weights[get_global_id(0) & 3]; // expect: out-of-bounds "index 3"
}

kernel void good(global float *out, int taps)
{
    const int g = get_global_id(0);
    out[g] = weights[g % 3]; // reject: out-of-bounds
    for (int i = 0; i < taps; i++)
        out[g] += weights[i]; // reject: out-of-bounds
}
