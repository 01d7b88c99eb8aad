# Only a program that is plainly whole can have a compile error.
"""
kernel void in_docstring(global int *out) { out[0] = ; } // reject: compile-error
"""

WHOLE = """
kernel void whole(global int *out)
{
    out[0] = 1 // expect: compile-error "after expression"
}
"""

cl.Program(context, """
kernel void unclosed(global int *out)
{ out[0] = 1; // expect: compile-error
""")

OPERATOR = "kernel void op(global int *a) { a[0] = a[1] %s a[2]; }" % sign  # reject: compile-error

REPLACED = "kernel void replaced(global <T> *a) { a[0] = 1; }"  # reject: compile-error
source = REPLACED.replace("<T>", "int")

DEFINED_IN_FRONT = """
kernel void in_front(global item_t *in) { in[0] = inc; } // reject: compile-error
"""

HEAD = "kernel void head(global int *out) {"  # reject: compile-error
USAGE = "write it as kernel void f(global int *a) { a[0] = x y; }"  # reject: compile-error
SKETCH = "kernel void f(global int *a) { ... }"  # reject: compile-error
METAL = "kernel void f(device int *a [[buffer(0)]]) { a[0] = 1; }"  # reject: compile-error
ADVICE = "kernel void must be the return type (see the manual) {6.7}"  # reject: compile-error
