// Eight constant arguments and 64 KiB are guaranteed.
constant long big[10000] = {1};

kernel void reads_the_table(global long *out) // expect: resource-limit "80000"
{
    out[get_global_id(0)] = big[get_global_id(0)];
}

kernel void eight(constant int *a, constant int *b, constant int *c, constant int *d, // reject: resource-limit
                  constant int *e, constant int *f, constant int *g, constant int *h, global int *out)
{
    out[get_global_id(0)] = *a + *b + *c + *d + *e + *f + *g + *h;
}

kernel void nine(constant int *a, constant int *b, constant int *c, constant int *d, // expect: resource-limit "9 __constant"
                 constant int *e, constant int *f, constant int *g, constant int *h, constant int *i,
                 global int *out)
{
    out[get_global_id(0)] = *a + *b + *c + *d + *e + *f + *g + *h + *i;
}
