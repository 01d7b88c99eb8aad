// With the build options in sight, macros are no longer a doubt.
// flags: kernels.cl
#include <CL/opencl.hpp>

void run(cl::Context &context, cl::CommandQueue &queue, const std::string &source, cl::Buffer &out)
{
    cl::Program program(context, source);
    const int tile = 32;
    program.build(("-DDOUBLE -O3 -D TILE=" + std::to_string(tile)).c_str());
    cl::Kernel kernel(program, "by_macros");
    kernel.setArg(0, out);
    kernel.setArg(1, 1.0);
    kernel.setArg(1, 1.0F); // expect: host-argument "has 8 bytes"
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(64), cl::NDRange(32));
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(64), cl::NDRange(16)); // expect: host-argument

    cl::Kernel fill(program, "fill");
    fill.setArg(2, cl::Local(64));
    fill.setArg(2, 64, nullptr);
    fill.setArg(2, 64); // expect: host-argument "takes no data"
    cl::Kernel(program, "optional").setArg(1, 1); // expect: host-argument "has no argument 1"
}
