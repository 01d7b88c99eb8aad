// Braces must match only in a string that is seen to be a program on its own.
const char *unclosed = "kernel void unclosed(global int *out) {"
                       "  out[0] = 1; // Without a line break, this hides the brace." // expect: compile-error
                       "}";

const char *head = "kernel void head(global int *out) {"; // reject: compile-error
const char *start = "kernel void start(global int *out) {"; // reject: compile-error

void build(void)
{
    clCreateProgramWithSource(state->context, 1, (const char **)&unclosed, NULL, NULL);
    const char *parts[] = {head, "out[0] = 1; }"};
    clCreateProgramWithSource(state->context, 2, parts, NULL, NULL);
    add_to_program(start);
}
