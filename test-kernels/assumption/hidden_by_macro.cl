// A macro writes the hidden kernel, and dead code holds none.
#define FILL(type) kernel void fill_##type(global type *out) { out[get_global_id(0) * 32] = 0; }
#ifdef WITH_FLOAT // expect: assumption "-DWITH_FLOAT"
FILL(float) // expect: uncoalesced
#endif

#if 0
kernel void dead(global int *in) { oops } // reject: compile-error, missing-const
#endif
