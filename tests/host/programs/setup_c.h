// The start of each C program in this folder.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include "setup.h"

#include <CL/cl.h>

#define CHECK(call)               \
    do {                          \
        if ((call) != CL_SUCCESS) \
            exit(3);              \
    } while (0)

static inline cl_program open_device(cl_context *context, cl_command_queue *queue)
{
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    CHECK(clGetPlatformIDs(1, &platform, NULL));
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    *context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    *queue = clCreateCommandQueue(*context, device, 0, NULL);
    const char *source = read_kernels();
    cl_program program = clCreateProgramWithSource(*context, 1, &source, NULL, NULL);
    CHECK(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    return program;
}
