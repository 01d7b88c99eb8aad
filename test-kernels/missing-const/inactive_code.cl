// Code that this build leaves out may write through an alias, a helper or a macro.
#ifdef TRACE
#define RECORD(buffer, i) buffer[i] = 1.0f
#else
#define RECORD(buffer, i)
#endif
#define CLEAR(buffer) buffer[0] = 0.0f

float visit(global float *cell)
{
#if VERSION > 2
    *cell = 0.0f;
#endif
    return *cell;
}

void reset(global float *cells) { cells[0] = 0.0f; }

kernel void inactive(
    global float *by_alias, // reject: missing-const
    global float *by_inactive_alias, // reject: missing-const
    global float *in_helper, // reject: missing-const
    global float *by_inactive_call, // reject: missing-const
    global float *by_other_definition, // reject: missing-const
    global float *by_inactive_macro, // reject: missing-const
    global int *incremented, // reject: missing-const
    global float *only_read_there, // expect: missing-const
    global float *not_named_there, // expect: missing-const
    global float *out)
{
    const int i = get_global_id(0);
    global float *mine = by_alias + i;
    float v = *mine + by_inactive_alias[i] + visit(in_helper + i) + by_inactive_call[i];
    v += by_other_definition[i] + by_inactive_macro[i] + incremented[i];
    v += only_read_there[i] + not_named_there[i];
    RECORD(by_other_definition, i);
#if 0
    *mine = v;
    global float *other = by_inactive_alias;
    other[i] = v;
    reset(by_inactive_call);
    CLEAR(by_inactive_macro);
    ++incremented[i];
    v += only_read_there[i + 1]; /* not_named_there[i] = v; */
#endif
    out[i] = v;
}

kernel void same_name_elsewhere(
    global float *incremented, // expect: missing-const
    global float *out)
{
    out[get_global_id(0)] = incremented[get_global_id(0)];
}
