// The ways in which C spells one string.
#define TEXT(...) #__VA_ARGS__
#define STR(x) #x
#define QUOTE(x) STR(x)

const char *adjacent =
    "__kernel void adjacent(__global int *out,"
    "\t\x20\040__global int *in)" // expect: missing-const; argument: read strided
    "{ printf(\"%d\\n\", 1);"
    "  out[get_global_id(0)] =" /* a comment of the host */
    "\tin[get_global_id(0) * 32]; }"; // expect: uncoalesced "stride 32"; access-has: in column=8

const char *continued = "\
kernel void continued(global int *out, global const int *in) \n\
{ \
    out[get_global_id(0)] = in[get_global_id(0) * 32]; }"; // expect: uncoalesced

const char *quoted = TEXT(
    \n#define STEP 32\n
    int step_of(int i) { return i * STEP; }
    void kernel quoted(global int *out, global const int *in)
    {
        out[get_global_id(0)] = in[step_of(get_global_id(0))]; // expect: uncoalesced "stride 32"
    }
);

const char *lines[] = {
    "kernel void lines(global int *out,\n",
    "                  global int *in)\n", // expect: missing-const
    "{ out[get_global_id(0)] = in[get_global_id(0)]; }\n",
};

#define IN_MACRO \
    "kernel void in_macro(global int *out, int spare)" /* // expect: unused-argument \
    */ "{ out[get_global_id(0)] = 1; }"

const char *between =
    "kernel void between(global " REAL " *out, global const " REAL " *in) {"
    "out[get_global_id(0)] = in[get_global_id(0) * " QUOTE(PITCH) "];}"; // expect: uncoalesced "PITCH"

const char *branches =
    "kernel void branches(global int *out,"
    "                     global int *log) {" // reject: missing-const, unused-argument
#ifdef DEBUG
    "  log[get_global_id(0)] = 1;"
#else
    "  out[get_global_id(0)] = log[get_global_id(0)];"
#endif
    "}";

// Two programs may use one name.
const char *twins[] = {
    "kernel void twin(global int *a) { a[get_global_id(0)] = 1; }", // kernel-has: name=twin
    "kernel void twin(global int *a, int b) { a[get_global_id(0)] = 1; }", // expect: unused-argument
};
