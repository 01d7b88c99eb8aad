// Code that is not compiled excuses only the variables that it names.
#ifdef WIDE
#define START limit = 64
#else
#define START
#endif

int from_helper(void)
{
    int width;
#ifdef WIDE
    width = 64;
#endif
    return width; // reject: uninitialized-variable
}

kernel void branches(global int *out)
{
    int scale, limit, total;
    START;
#ifdef SCALED
    scale = 2;
#endif
    out[0] = scale + from_helper(); // reject: uninitialized-variable
    out[1] = limit; // reject: uninitialized-variable
    out[2] = total; // expect: uninitialized-variable "'total'"
}

kernel void set_by_the_host(global int *out)
{
    int first;
    CHOOSE_FIRST
    out[get_global_id(0)] = first; // reject: uninitialized-variable
}

kernel void handed_to_a_macro(global int *out)
{
    int last;
    CHOOSE_LAST(last, 3); // reject: uninitialized-variable
    out[get_global_id(0)] = last; // reject: uninitialized-variable
}
