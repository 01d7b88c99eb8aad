// Helpers that take and give handles, a table of arguments, and a write that an argument turns off.
#include "setup_c.h"

typedef struct {
    size_t size;
    const void *value;
} Argument;

static cl_kernel find_kernel(cl_program program, const char *name)
{
    cl_int error = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, name, &error);
    CHECK(error);
    return kernel;
}

static void run(cl_command_queue queue, cl_kernel kernel, const Argument *arguments, cl_uint count)
{
    const size_t items = ITEMS;
    for (cl_uint i = 0; i < count; i++)
        CHECK(clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value));
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
}

static void trace(cl_command_queue queue, cl_program program, cl_mem *planes, cl_mem log,
                  cl_int logs)
{
    const Argument arguments[] = {{sizeof(cl_mem), planes},
                                  {sizeof(cl_mem), planes + 1},
                                  {sizeof log, &log},
                                  {sizeof logs, &logs}};
    run(queue, find_kernel(program, "trace"), arguments, sizeof arguments / sizeof *arguments);
}

static cl_mem make(cl_context context, cl_mem_flags flags)
{
    return clCreateBuffer(context, flags | CL_MEM_ALLOC_HOST_PTR, BYTES, NULL, NULL);
}

static void make_into(cl_context context, cl_mem_flags flags, cl_mem *buffer)
{
    *buffer = make(context, flags);
}

int main(void)
{
    cl_context context = NULL;
    cl_command_queue queue = NULL;
    cl_program program = open_device(&context, &queue);
    cl_mem planes[3];
    planes[0] = make(context, FLAGS(0));
    planes[1] = make(context, FLAGS(1));
    make_into(context, FLAGS(2), &planes[2]);
    cl_mem unused_log = make(context, FLAGS(3));
    cl_mem log = make(context, FLAGS(4));
    trace(queue, program, planes, unused_log, 0);
    trace(queue, program, &planes[1], log, 1);
    return clFinish(queue);
}
