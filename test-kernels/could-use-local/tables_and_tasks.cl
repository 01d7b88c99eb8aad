// A table gets one piece of advice, and a single task has no group to share with.
kernel void table(
    global const float *taps, // expect: could-be-constant
    global float *out, int n)
{
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum = sum * get_global_id(0) + taps[k]; // reject: could-use-local; expect: could-be-constant "stage it"
    out[get_global_id(0)] = sum;
}

kernel void task(global const float *in, global float *out, int n)
{
    global const float *next = in;
    for (int k = 0; k < n; k++)
        out[k] = 2 * next[k]; // reject: could-use-local
}

kernel void chosen_radius(global const float *in, global float *out, int radius)
{
    float sum = 0;
    for (int k = 0; k <= 2 * radius; k++)
        sum += in[get_global_id(0) + k]; // expect: could-use-local "only if the window is wide"
    out[get_global_id(0)] = sum;
}

kernel void fixed_radius(global const float *in, global float *out)
{
    float sum = 0;
    for (int k = 0; k <= 16; k++)
        sum += in[get_global_id(0) + k]; // expect: could-use-local; reject: could-use-local "only if"
    out[get_global_id(0)] = sum;
}

kernel void jobs(global const int *starts, global float *data, int count)
{
    for (int job = get_group_id(0); job < count; job += get_num_groups(0))
        data[starts[job] + get_local_id(0)] = job; // reject: could-use-local
}
