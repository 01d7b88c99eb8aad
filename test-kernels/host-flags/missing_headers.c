// The header that would include OpenCL, and define a type, a size and two macros, is not there.
// flags: kernels.cl
#include "generated/settings.h"

int main(int argc, char **argv)
{
    Stopwatch watch;
    start_watch(&watch);
    cl_int error;
    cl_context context = open_context(argc, argv);
    cl_program program = load_program(context, KERNEL_FILE);
    cl_kernel kernel = clCreateKernel(program, "copy", &error);
    CHECK_ERROR("kernel")
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY, COUNT * sizeof(Element), NULL, &error);
    cl_mem out = clCreateBuffer(context, CL_MEM_READ_ONLY, COUNT * sizeof(Element), NULL, &error); // expect: host-flags
    SAFELY(clSetKernelArg(kernel, 0, sizeof(cl_mem), (void *)&in));
    SAFELY(clSetKernelArg(kernel, 1, sizeof(cl_mem), (void *)&out));
    size_t items[] = {COUNT};
    SAFELY(clEnqueueNDRangeKernel(watch.queue, kernel, 1, NULL, items, NULL, 0, NULL, NULL));
    return 0;
}
