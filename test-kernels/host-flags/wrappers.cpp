// Old C++ over the C interface: a global struct of handles, kernels by number, and exceptions.
// flags: kernels.cl
#include "timer.h"

#include <CL/cl.h>
#include <string>
#include <vector>

struct Handles {
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    std::vector<cl_kernel> kernels;
} handles;

int kernel_count = 2;
std::string kernel_names[2] = {"copy", "add_to"};

void start() throw(std::string)
{
    for (int k = 0; k < kernel_count; k++) {
        cl_int status;
        cl_kernel kernel = clCreateKernel(handles.program, kernel_names[k].c_str(), &status);
        if (status != CL_SUCCESS || kernel == NULL)
            throw(std::string("no kernel ") + kernel_names[k]);
        handles.kernels.push_back(kernel);
    }
}

cl_mem make_output(int size) throw(std::string)
{
    cl_mem made = clCreateBuffer(handles.context, CL_MEM_WRITE_ONLY, size, NULL, NULL); // expect: host-flags "'sums'"; reject: host-flags "'copies'"
    return made;
}

void set(int kernel, int index, void *value, int size = 0)
{
    if (!size)
        clSetKernelArg(handles.kernels[kernel], index, sizeof(value), &value);
    else
        clSetKernelArg(handles.kernels[kernel], index, size, value);
}

template <class T> void run(size_t items)
{
    cl_mem in = clCreateBuffer(handles.context, CL_MEM_READ_ONLY, items * sizeof(T), NULL, NULL);
    cl_mem copies, sums;
    try {
        copies = make_output(items * sizeof(T));
        sums = make_output(items * sizeof(T)); // expect: host-flags "called from here"
        Timer timer;
        timer.start();
        for (int kernel = 0; kernel < 2; kernel++) {
            int index = 0;
            set(kernel, index++, in);
            set(kernel, index++, kernel == 0 ? copies : sums);
            clEnqueueNDRangeKernel(handles.queue, handles.kernels[kernel], 1, 0, &items, 0, 0, 0, 0);
        }
    } catch (std::string message) {
        report(message);
    }
}

// The missing header's type keeps Clang from making an instance.
template <class T> void measure(Options &options)
{
    int items = options.get("items");
    cl_mem in = clCreateBuffer(handles.context, CL_MEM_WRITE_ONLY, items * sizeof(T), NULL, NULL); // expect: host-flags "'in'"
    clSetKernelArg(clCreateKernel(handles.program, "copy", NULL), 0, sizeof in, &in);
    float *data = NULL;
    load_data(data);
    clCreateBuffer(handles.context, CL_MEM_COPY_HOST_PTR, 1024, data, NULL);
}

int main(int argc, char **argv)
{
    read_options(argc, argv);
    start();
    run<int>(argc);
    Options options;
    measure<float>(options);
}
