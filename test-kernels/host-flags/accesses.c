// What a kernel does to a buffer, against what its flags allow.
// flags: kernels.cl
#include "common.h"

void plain(void)
{
    cl_mem in = BUFFER(CL_MEM_WRITE_ONLY); // expect: host-flags "error: 'in' is created CL_MEM_WRITE_ONLY, but kernel 'copy' reads it"
    cl_mem out = BUFFER(CL_MEM_READ_ONLY); // expect: host-flags "use CL_MEM_WRITE_ONLY"
    run("copy", in, out);
}

void updated(void)
{
    cl_mem in = BUFFER(CL_MEM_READ_ONLY);
    cl_mem out = BUFFER(CL_MEM_WRITE_ONLY); // expect: host-flags "use CL_MEM_READ_WRITE"
    run("add_to", in, out);
}

void handed_on(void)
{
    cl_mem in = BUFFER(CL_MEM_READ_ONLY);
    cl_mem middle = BUFFER(CL_MEM_WRITE_ONLY); // expect: host-flags "reads it"
    cl_mem out = BUFFER(CL_MEM_WRITE_ONLY);
    run("copy", in, middle);
    run("copy", middle, out);
}

void one_component(void)
{
    cl_mem out = BUFFER(CL_MEM_WRITE_ONLY);
    cl_kernel kernel = clCreateKernel(program, "set_x", NULL);
    clSetKernelArg(kernel, 0, sizeof out, &out);
    launch(kernel);
}

static void run_mode(const char *name, cl_mem first, cl_mem second, int mode)
{
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clSetKernelArg(kernel, 0, sizeof first, &first);
    clSetKernelArg(kernel, 1, sizeof second, &second);
    clSetKernelArg(kernel, 2, sizeof mode, &mode);
    launch(kernel);
}

void switched(int mode)
{
    cl_mem written = BUFFER(CL_MEM_READ_ONLY); // expect: host-flags
    cl_mem unused = BUFFER(CL_MEM_READ_ONLY);
    run_mode("by_mode", written, unused, 1);
    run_mode("by_mode", unused, unused, mode);
    run_mode("either", unused, unused, mode);
}

void images(const cl_image_format *format)
{
    cl_mem in = clCreateImage2D(context, CL_MEM_WRITE_ONLY, format, 8, 8, 0, NULL, NULL); // expect: host-flags "by its qualifier"
    cl_mem out = clCreateImage2D(context, CL_MEM_READ_WRITE, format, 8, 8, 0, NULL, NULL);
    run("paint", in, out);
}

void parts(const void *region)
{
    cl_mem whole = BUFFER(CL_MEM_READ_WRITE);
    cl_mem part = clCreateSubBuffer(whole, CL_MEM_READ_ONLY, 0, region, NULL); // expect: host-flags
    run("copy", whole, part);
}

void launched_elsewhere(void (*start)(cl_kernel))
{
    cl_mem out = BUFFER(CL_MEM_READ_ONLY); // expect: host-flags
    cl_kernel kernel = clCreateKernel(program, "copy", NULL);
    clSetKernelArg(kernel, 1, sizeof out, &out);
    start(kernel);
}
