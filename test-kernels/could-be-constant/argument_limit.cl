// Only 8 constant arguments are guaranteed.
kernel void room_for_one(
    constant int *a, constant int *b, constant int *c, constant int *d,
    constant int *e, constant int *f, constant int *g,
    global const int *eighth, // expect: could-be-constant
    global const int *ninth, // reject: could-be-constant
    global int *out)
{
    out[get_global_id(0)] = *a + *b + *c + *d + *e + *f + *g + *eighth + *ninth;
}

kernel void full(
    constant int *a, constant int *b, constant int *c, constant int *d,
    constant int *e, constant int *f, constant int *g, constant int *h,
    global const int *ninth, // reject: could-be-constant
    global int *out)
{
    out[get_global_id(0)] = *a + *b + *c + *d + *e + *f + *g + *h + *ninth;
}
