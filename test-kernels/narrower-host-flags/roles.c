#include <CL/cl.h>

static const char *source =
    "kernel void copy(global const int *in, global int *out)\n" // expect: narrower-host-flags "it is 'in'"
    "{ out[get_global_id(0)] = in[get_global_id(0)]; }\n"
    "kernel void debug(global int *in, global int *out)\n"
    "{\n"
    "#ifdef CLEARS\n"
    "    in[get_global_id(0)] = 0;\n"
    "#endif\n"
    "    out[get_global_id(0)] = in[get_global_id(0)];\n"
    "}\n";

extern cl_context context;
extern cl_program program;
extern cl_command_queue queue;
cl_mem exported;
void keep(cl_mem buffer);

#define BUFFER(flags) clCreateBuffer(context, flags, 1024, NULL, NULL)

static void run(const char *name, cl_mem in, cl_mem out)
{
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clSetKernelArg(kernel, 0, sizeof in, &in);
    clSetKernelArg(kernel, 1, sizeof out, &out);
    clEnqueueTask(queue, kernel, 0, NULL, NULL);
}

void chain(int *data)
{
    cl_mem in = BUFFER(CL_MEM_READ_WRITE); // expect: narrower-host-flags "note: 'in' could be CL_MEM_READ_ONLY"
    cl_mem middle = BUFFER(CL_MEM_READ_WRITE);
    cl_mem out = BUFFER(0); // expect: narrower-host-flags "CL_MEM_WRITE_ONLY"
    cl_mem unbound = BUFFER(CL_MEM_READ_WRITE);
    clEnqueueWriteBuffer(queue, in, CL_TRUE, 0, 1024, data, 0, NULL, NULL);
    run("copy", in, middle);
    run("copy", middle, out);
    clEnqueueCopyBuffer(queue, out, unbound, 0, 0, 1024, 0, NULL, NULL);
    clReleaseMemObject(in);
}

static cl_mem make(void)
{
    return BUFFER(CL_MEM_READ_WRITE);
}

cl_mem out_of_sight(const char *name)
{
    cl_mem kept = BUFFER(CL_MEM_READ_WRITE);
    cl_mem returned = BUFFER(CL_MEM_READ_WRITE);
    run("copy", kept, returned);
    keep(kept);

    cl_mem shared = BUFFER(CL_MEM_READ_WRITE);
    exported = BUFFER(CL_MEM_READ_WRITE);
    run("copy", shared, exported);
    run(name, shared, shared);

    cl_mem inactive = BUFFER(CL_MEM_READ_WRITE);
    cl_mem elsewhere = BUFFER(CL_MEM_READ_WRITE);
    run("copy", inactive, elsewhere);
    run("in_no_file", elsewhere, elsewhere);
#ifdef TWO_PASSES
    run("copy", kept, inactive);
#endif

    run("debug", BUFFER(CL_MEM_READ_WRITE), returned);
    run("copy", make(), make());
    return returned;
}
