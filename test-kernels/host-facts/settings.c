// What another file may have set is not taken for the zero that it starts as, and a buffer that is
// left out has no size.
#include <CL/cl.h>
#include <pthread.h>

static const char *source =
    "kernel void fill(global int *out, int step, global int *log)\n"
    "{\n"
    "    out[get_global_id(0) * step] = get_global_id(0);\n" // reject: data-race
    "    if (log)\n"
    "        log[get_global_id(0)] = 1;\n" // reject: out-of-bounds
    "}\n";

int step;
float *input;
struct { float *input; } settings, options = {NULL};
void read_options(int argc, char **argv);

static float *loaded;

static void *load(void *name)
{
    return loaded = name;
}

static void make_buffers(char *name)
{
    clCreateBuffer(0, CL_MEM_COPY_HOST_PTR, 1024, NULL, NULL); // expect: host-flags
    pthread_t loader;
    pthread_create(&loader, NULL, load, name);
    pthread_join(loader, NULL);
    clCreateBuffer(0, CL_MEM_COPY_HOST_PTR, 1024, loaded, NULL); // reject: host-flags
    union { float *values; char *bytes; } either = {NULL};
    either.bytes = name;
    clCreateBuffer(0, CL_MEM_COPY_HOST_PTR, 1024, either.values, NULL); // reject: host-flags
    float *picture = NULL;
#ifdef HAVE_PICTURES
    picture = read_picture(name);
#endif
    clCreateBuffer(0, CL_MEM_COPY_HOST_PTR, 1024, picture, NULL); // reject: host-flags
}

int main(int argc, char **argv)
{
    make_buffers(argv[0]);
    read_options(argc, argv);
    clCreateBuffer(0, CL_MEM_COPY_HOST_PTR, 1024, input, NULL); // reject: host-flags
    clCreateBuffer(0, CL_MEM_COPY_HOST_PTR, 1024, settings.input, NULL); // reject: host-flags
    clCreateBuffer(0, CL_MEM_COPY_HOST_PTR, 1024, options.input, NULL); // reject: host-flags
    cl_kernel kernel = clCreateKernel(clCreateProgramWithSource(0, 1, &source, 0, 0), "fill", 0);
    cl_mem out = clCreateBuffer(0, CL_MEM_WRITE_ONLY, 1 << 20, NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof out, &out);
    clSetKernelArg(kernel, 1, sizeof step, &step);
    clSetKernelArg(kernel, 2, sizeof(cl_mem), NULL);
    size_t items = 1024;
    return clEnqueueNDRangeKernel(0, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
}
