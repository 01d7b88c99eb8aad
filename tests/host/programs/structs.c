// A struct on the heap, arrays of kernels and buffers, and errors that end in a goto.
#include "setup_c.h"

enum { SCALE, COUNT, KERNELS };

typedef struct {
    cl_mem memory;
    size_t bytes;
} Plane;

typedef struct {
    cl_context context;
    cl_command_queue queue;
    cl_kernel kernels[KERNELS];
    Plane inputs[2], outputs[2];
    cl_mem positive;
} Job;

static int prepare(Job *job)
{
    static const char *const names[] = {[SCALE] = "scale", [COUNT] = "count_positive"};
    cl_int error = CL_SUCCESS;
    cl_program program = open_device(&job->context, &job->queue);
    for (int k = 0; k < KERNELS; k++) {
        job->kernels[k] = clCreateKernel(program, names[k], &error);
        if (error != CL_SUCCESS)
            goto failed;
    }
    job->inputs[0].memory = clCreateBuffer(job->context, FLAGS(0), BYTES, NULL, &error);
    job->inputs[1].memory = clCreateBuffer(job->context, FLAGS(1), BYTES, NULL, &error);
    job->outputs[0].memory = clCreateBuffer(job->context, FLAGS(2), BYTES, NULL, &error);
    job->outputs[1].memory = clCreateBuffer(job->context, FLAGS(3), BYTES, NULL, &error);
    job->positive = clCreateBuffer(job->context, FLAGS(4), sizeof(cl_int), NULL, &error);
    if (getenv("NO_SUCH_SETTING"))
        goto failed;
    return 0;
failed:
    return -1;
}

static void launch(const Job *job, int which)
{
    const size_t items[] = {ITEMS};
    const size_t group[] = {GROUP};
    CHECK(clEnqueueNDRangeKernel(job->queue, job->kernels[which], 1, NULL, items, group, 0, NULL,
                                 NULL));
}

static void run(Job *job)
{
    const cl_int count = ITEMS;
    for (int p = 0; p < 2; p++) {
        const Plane out = job->outputs[p];
        cl_uint index = 0;
        CHECK(clSetKernelArg(job->kernels[SCALE], index++, sizeof(cl_mem), &job->inputs[p].memory));
        CHECK(clSetKernelArg(job->kernels[SCALE], index++, sizeof(cl_mem), &out.memory));
        CHECK(clSetKernelArg(job->kernels[SCALE], index++, sizeof count, &count));
        launch(job, SCALE);
    }
    CHECK(clSetKernelArg(job->kernels[COUNT], 0, sizeof(cl_mem), &job->outputs[1].memory));
    CHECK(clSetKernelArg(job->kernels[COUNT], 1, sizeof(cl_mem), &job->positive));
    CHECK(clSetKernelArg(job->kernels[COUNT], 2, GROUP * sizeof(float), NULL));
    launch(job, COUNT);
}

int main(void)
{
    Job *job = calloc(1, sizeof *job);
    if (!job || prepare(job) != 0)
        exit(1);
    run(job);
    cl_int status = clFinish(job->queue);
    free(job);
    return status;
}
