// Without a cache, data that a group reads many times over is worth staging.
// flags: --device gt200
__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void product(global const float *a, global const float *b, global float *c, int n)
{
    const int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[y * n + k] // expect: could-use-local "warning: ", could-use-local "'a'"
             * b[k * n + x]; // expect: could-use-local "warning: ", could-use-local "'b'"
    c[y * n + x] = sum;
}

kernel void all_pairs(global const float4 *bodies, global float *energy, int n)
{
    const float4 own = bodies[get_global_id(0)]; // reject: could-use-local
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += distance(own, bodies[k]); // expect: could-use-local
    energy[get_global_id(0)] = sum;
}
