// Flags that cannot go together, or with the host pointer. No kernel is needed.
#include "common.h"

void create(cl_mem_flags extra, void *unknown, int pins)
{
    static int data[4];
    BUFFER(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY); // expect: host-flags "exclude each other"
    BUFFER(CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | extra); // expect: host-flags
    BUFFER(CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS); // expect: host-flags
    BUFFER(CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY);
    BUFFER(CL_MEM_COPY_HOST_PTR); // expect: host-flags "needs a host pointer"
    clCreateBuffer(context, CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 16, data, NULL); // expect: host-flags
    clCreateBuffer(context, CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, 16, data, NULL); // expect: host-flags
    clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, 16, data, NULL);
    clCreateBuffer(context, CL_MEM_READ_ONLY, 16, data, NULL); // expect: host-flags "a host pointer needs"
    clCreateBuffer(context, CL_MEM_READ_ONLY | extra, 16, data, NULL);
    clCreateBuffer(context, CL_MEM_READ_ONLY, 16, unknown, NULL);
    clCreateBuffer(context, pins ? CL_MEM_USE_HOST_PTR : 0, 16, pins ? data : NULL, NULL);
}
