// Branches and loops. Two tests of one thing go the same way, and what is uncertain is not said.
// flags: kernels.cl
#include "common.h"

#include <stdarg.h>

void same_test_twice(int in_place)
{
    cl_mem data;
    if (in_place)
        data = BUFFER(CL_MEM_READ_WRITE);
    else
        data = BUFFER(CL_MEM_READ_ONLY);
    cl_mem out = BUFFER(CL_MEM_WRITE_ONLY);
    if (!in_place)
        run("copy", data, out);
    else
        run("copy", data, data);
}

void same_test_in_other_words(int mode, int (*is_in_place)(int))
{
    cl_mem data = mode > 2 ? BUFFER(CL_MEM_READ_WRITE) : BUFFER(CL_MEM_READ_ONLY);
    if (is_in_place(mode))
        run("copy", data, data);
}

void flags_by_a_test(int updates)
{
    cl_mem in = BUFFER(CL_MEM_READ_ONLY);
    cl_mem out = BUFFER(updates ? CL_MEM_READ_WRITE : CL_MEM_WRITE_ONLY);
    run(updates ? "add_to" : "copy", in, out);
}

void wrong_on_both_sides(int pins)
{
    cl_mem out = NULL;
    if (pins)
        out = BUFFER(CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR); // expect: host-flags
    else
        out = BUFFER(CL_MEM_READ_ONLY); // expect: host-flags
    if (getenv("SKIP"))
        return;
    run("copy", BUFFER(CL_MEM_READ_ONLY), out);
}

void by_parity(int steps)
{
    cl_mem grids[2];
    grids[0] = BUFFER(CL_MEM_READ_ONLY); // expect: host-flags "'grids[0]'"
    grids[1] = BUFFER(CL_MEM_READ_WRITE);
    for (int step = 0; step < steps; step++)
        run("copy", grids[step % 2], grids[1 - step % 2]);
}

void one_step_only(void)
{
    cl_mem from = BUFFER(CL_MEM_READ_ONLY);
    cl_mem to = BUFFER(CL_MEM_WRITE_ONLY);
    int step = 0;
    do {
        run("copy", from, to);
        cl_mem old = from;
        from = to;
        to = old;
    } while (++step < 1);
}

void reused_variable(void)
{
    cl_mem data = BUFFER(CL_MEM_READ_ONLY);
    run("copy", data, BUFFER(CL_MEM_WRITE_ONLY));
    clReleaseMemObject(data);
    data = BUFFER(CL_MEM_WRITE_ONLY);
    run("copy", BUFFER(CL_MEM_READ_ONLY), data);
}

void by_cases(int method)
{
    cl_mem in = BUFFER(CL_MEM_READ_ONLY);
    cl_mem out = NULL;
    switch (method) {
    case 0:
        out = BUFFER(CL_MEM_WRITE_ONLY);
        break;
    default:
        out = BUFFER(CL_MEM_READ_WRITE);
    }
    run(method == 0 ? "copy" : "add_to", in, out);
}

void replace(cl_mem *buffer);

void replaced_elsewhere(int which)
{
    cl_mem data = BUFFER(CL_MEM_READ_ONLY);
    cl_mem pair[] = {BUFFER(CL_MEM_READ_ONLY), BUFFER(CL_MEM_WRITE_ONLY)};
    replace(&data);
    run("copy", pair[0], data);
    run("copy", pair[0], pair[which]);
    run("in_no_file", pair[1], pair[0]);
}

int open_input(void);

// A check for an error does not say which of the two buffers is used.
int after_a_check(int is_mapped)
{
    cl_mem out = BUFFER(CL_MEM_READ_WRITE);
    if (is_mapped)
        out = BUFFER(CL_MEM_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR); // expect: host-flags
    if (!open_input())
        return -1;
    run("add_to", BUFFER(CL_MEM_READ_ONLY), out);
    return 0;
}

int is_adding(void);

void after_a_decision(void)
{
    cl_mem out = BUFFER(CL_MEM_READ_WRITE);
    if (!is_adding())
        out = BUFFER(CL_MEM_WRITE_ONLY);
    if (!is_adding())
        return;
    run("add_to", BUFFER(CL_MEM_READ_ONLY), out);
}

static void set_all(cl_kernel kernel, ...)
{
    va_list rest;
    va_start(rest, kernel);
    size_t size;
    for (int i = 0; (size = va_arg(rest, size_t)) != 0; i++)
        clSetKernelArg(kernel, i, size, va_arg(rest, void *));
    va_end(rest);
}

void by_variadic_helper(void)
{
    cl_mem in = BUFFER(CL_MEM_READ_ONLY);
    cl_mem out = BUFFER(CL_MEM_READ_ONLY); // expect: host-flags
    set_all(clCreateKernel(program, "copy", NULL), sizeof in, &in, sizeof out, &out, (size_t)0);
}

void by_pointer_difference(void)
{
    cl_kernel kernel = clCreateKernel(program, "copy", NULL);
    cl_mem in = BUFFER(CL_MEM_WRITE_ONLY); // expect: host-flags
    cl_mem all[] = {in, BUFFER(CL_MEM_WRITE_ONLY)};
    for (cl_mem *next = all; next != all + 2; next++)
        clSetKernelArg(kernel, next - all, sizeof *next, next);
}
