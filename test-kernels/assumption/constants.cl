// Where the language needs a constant, only that use gets a number.
#define PADDED (TILE + 1) // reject: compile-error
constant float scale = GAIN * 2.0f; // expect: assumption "GAIN"; reject: compile-error

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) // expect: assumption "GROUP"
void tiles(global const float *in, global float *out, int mode)
{
    local float stage[PADDED][DEPTH]; // expect: assumption "'TILE'"; reject: compile-error
    const int i = get_global_id(0);
    stage[get_local_id(0)][0] = in[i * TILE]; // access-has: in stride=TILE
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll DEPTH
    for (int k = 0; k < DEPTH; k++)
        out[i] += stage[0][k] * scale;
    switch (mode) {
    case FIRST_MODE: // reject: compile-error
        out[i] = 0;
        break;
    case SECOND_MODE: // reject: compile-error
        out[i] = 1;
    }
}
