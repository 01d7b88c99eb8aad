// An argument that only a switched-off macro takes is used in the other build.
#ifdef TRACE
#define LOG(to, value) to[get_global_id(0)] = value
#else
#define LOG(to, value)
#endif

kernel void traced(global int *out, global int *log) // reject: unused-argument
{
    out[get_global_id(0)] = 1;
    LOG(log, 1);
}
