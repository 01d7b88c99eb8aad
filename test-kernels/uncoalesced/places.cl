// A finding in a helper has a note at the call, and one in a macro stands at the expansion.
#define COLUMN(table, row) table[(row) * 32] // reject: uncoalesced

float element(global const float *values, int index)
{
    return values[index]; // expect: uncoalesced "stride 16"
}

kernel void places(global const float *a, global const float *b, global float *out)
{
    const int i = get_global_id(0);
    float v = element(a, i * 16); // expect: uncoalesced; reject: uncoalesced
    v += COLUMN(b, i); // expect: uncoalesced "stride 32"
    out[i] = v;
}
