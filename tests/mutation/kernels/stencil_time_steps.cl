// Several steps of heat flow along a rod that stays in local memory.
// launch: 128 in groups of 64
// arguments: float[128], int 4, float 0.25
kernel void stencil_time_steps(global float *rods, int steps, float alpha)
{
    local float u[256];
    const int i = get_local_id(0), last = get_local_size(0) - 1;
    u[i] = rods[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    while (steps-- > 0) {
        float next = u[i];
        if (i > 0 && i < last)
            next += alpha * (u[i - 1] - 2 * u[i] + u[i + 1]);
        barrier(CLK_LOCAL_MEM_FENCE);
        u[i] = next;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    rods[get_global_id(0)] = u[i];
}
