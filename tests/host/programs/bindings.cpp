// The C++ bindings: a class, a vector, std::swap, a variadic helper, a lambda and a functor.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include "setup.h"

#include <CL/opencl.hpp>

namespace
{

void set_arguments(cl::Kernel & /*kernel*/, cl_uint /*index*/)
{
}

template <class First, class... Rest>
void set_arguments(cl::Kernel &kernel, cl_uint index, const First &first, const Rest &...rest)
{
    kernel.setArg(index, first);
    set_arguments(kernel, index + 1, rest...);
}

class Pipeline
{
  public:
    explicit Pipeline(const cl::Context &context)
        : queue(context), program(context, std::string(read_kernels()), true),
          input(context, FLAGS(0), BYTES)
    {
        planes.push_back(cl::Buffer(context, FLAGS(1), BYTES));
        planes.push_back(cl::Buffer(context, FLAGS(2), BYTES));
        sum = cl::Buffer(context, FLAGS(3), BYTES);
        last = cl::Buffer(context, FLAGS(4), BYTES);
    }

    cl_int run()
    {
        cl::Kernel scale(program, "scale");
        auto launch = [&](const cl::Buffer &from, const cl::Buffer &to) {
            set_arguments(scale, 0, from, to, cl_int{ITEMS});
            queue.enqueueNDRangeKernel(scale, cl::NullRange, cl::NDRange(ITEMS),
                                       cl::NDRange(GROUP));
        };
        for (int step = 0; step < 2; step++) {
            launch(planes[0], planes.back());
            std::swap(planes[0], planes[1]);
        }
        launch(input, last);
        const std::string name = "accumulate";
        cl::KernelFunctor<cl::Buffer, cl::Buffer> accumulate(program, name);
        accumulate(cl::EnqueueArgs(queue, cl::NDRange(ITEMS)), input, sum);
        return queue.finish();
    }

  private:
    cl::CommandQueue queue;
    cl::Program program;
    cl::Buffer input, sum, last;
    std::vector<cl::Buffer> planes;
};

} // namespace

int main()
{
    Pipeline pipeline{cl::Context(CL_DEVICE_TYPE_ALL)};
    return pipeline.run();
}
