// Clang drops these branches, yet const would not compile with the writes in them.
enum { VERBOSE = 0 };
void reset(global float *cells) { cells[0] = 0.0f; }

kernel void folded(
    global float *in_else, // reject: missing-const
    global float *by_alias, // reject: missing-const
    global float *by_helper, // reject: missing-const
    global float *short_circuited, // reject: missing-const
    global float *after_return, // reject: missing-const
    global float *only_read_there, // expect: missing-const
    global float *out)
{
    const int i = get_global_id(0);
    global float *mine = by_alias + i;
    float v = in_else[i] + *mine + by_helper[i] + short_circuited[i] + after_return[i];
    if (sizeof(int) == 4)
        v += only_read_there[i];
    else
        in_else[i] = v;
    if (VERBOSE) {
        *mine = only_read_there[0];
        reset(by_helper);
    }
    out[i] = VERBOSE && (short_circuited[i] = v) > 0.0f ? 0.0f : v;
    return;
    after_return[i] = v;
}
