// Guesses do not excuse what no definition would mend.
kernel void semicolon(global int *out)
{
    out[get_global_id(0)] = OFFSET + 1 // expect: assumption "OFFSET", compile-error "after expression"
    out[0] = 0;
}

kernel void scope(global int *out)
{
    for (int turn = 0; turn < 4; turn++)
        out[turn] = 0;
    out[4] = turn + turn; // expect: compile-error
}

kernel void builtin(global int *out)
{
    out[get_globl_id(0)] = 0; // expect: compile-error "did you mean 'get_global_id'"
}

kernel void near_a_function(global int *out) // kernel-has: analyzed=true
{
    out[get_global_id(0)] = scn; // reject: compile-error
}
