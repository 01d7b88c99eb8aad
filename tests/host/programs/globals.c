// Globals, one function for each phase, and a pair of buffers that swap.
#include "setup_c.h"

static cl_context context;
static cl_command_queue queue;
static cl_kernel scale, accumulate;
static cl_mem input, ping, pong, sum, spare;

static void allocate(void)
{
    input = clCreateBuffer(context, FLAGS(0), BYTES, NULL, NULL);
    ping = clCreateBuffer(context, FLAGS(1), BYTES, NULL, NULL);
    pong = clCreateBuffer(context, FLAGS(2), BYTES, NULL, NULL);
    sum = clCreateBuffer(context, FLAGS(3), BYTES, NULL, NULL);
    spare = clCreateBuffer(context, FLAGS(4), BYTES, NULL, NULL);
}

static void smooth(int steps)
{
    const size_t items = ITEMS;
    const cl_int count = ITEMS;
    for (int step = 0; step < steps; step++) {
        CHECK(clSetKernelArg(scale, 0, sizeof(cl_mem), &ping));
        CHECK(clSetKernelArg(scale, 1, sizeof(cl_mem), &pong));
        CHECK(clSetKernelArg(scale, 2, sizeof count, &count));
        CHECK(clEnqueueNDRangeKernel(queue, scale, 1, NULL, &items, NULL, 0, NULL, NULL));
        cl_mem old = ping;
        ping = pong;
        pong = old;
    }
}

static void add_up(void)
{
    const size_t items = ITEMS;
    CHECK(clSetKernelArg(accumulate, 0, sizeof(cl_mem), &input));
    // Replaced before any launch, so the kernel never sees it.
    CHECK(clSetKernelArg(accumulate, 1, sizeof(cl_mem), &spare));
    CHECK(clSetKernelArg(accumulate, 1, sizeof(cl_mem), &sum));
    CHECK(clEnqueueNDRangeKernel(queue, accumulate, 1, NULL, &items, NULL, 0, NULL, NULL));
}

int main(int argc, char **argv)
{
    cl_program program = open_device(&context, &queue);
    scale = clCreateKernel(program, "scale", NULL);
    accumulate = clCreateKernel(program, "accumulate", NULL);
    allocate();
    smooth(argc > 1 ? atoi(argv[1]) : 2);
    add_up();
    return clFinish(queue);
}
