// Stated values settle strides, for arguments and for macros that the host defines.
// flags: --assume one=1 --assume four=4 --assume STEP=2
kernel void strides(global float *a, global float *b, global float *c, int one, int four)
{
    const int i = get_global_id(0);
    a[i * one] = 0; // reject: uncoalesced; access-has: a pattern=contiguous transactions=4
    b[i * four] = 0; // expect: uncoalesced "warning: "; access-has: b transactions=16
    c[i * STEP] = 0; // expect: uncoalesced "warning: "; access-has: c transactions=8
}
