// All the OpenCL code stands under a macro that the build system would define.
// flags: kernels.cl
#ifndef NO_OPENCL_LOG
#endif
#if defined(HAVE_OPENCL)
#include "common.h"

void start(void)
{
    cl_mem data = BUFFER(CL_MEM_READ_ONLY); // expect: host-flags
    run("copy", data, data);
}
#endif
