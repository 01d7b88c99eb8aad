// What fits on a current GPU is too much for a G80.
// flags: --device g80
kernel void tile(global float *out) // expect: resource-limit "16640", resource-limit "16384"
{
    local float s[64][65];
    s[0][get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = s[0][0];
}
