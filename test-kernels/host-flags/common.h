#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>

extern cl_context context;
extern cl_command_queue queue;
extern cl_program program;

static void launch(cl_kernel kernel)
{
    size_t items = 256;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
}

static void run(const char *name, cl_mem first, cl_mem second)
{
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clSetKernelArg(kernel, 0, sizeof first, &first);
    clSetKernelArg(kernel, 1, sizeof second, &second);
    launch(kernel);
}

#define BUFFER(flags) clCreateBuffer(context, flags, 1024, NULL, NULL)
