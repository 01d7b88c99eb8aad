// Barriers or exclusive conditions give each work-item its turn.
kernel void turns(global const int *in, global int *out)
{
    local int total;
    if (get_local_id(0) == 0)
        total = 0;
    for (uint turn = 0; turn < get_local_size(0); turn++) {
        if (get_local_id(0) == turn)
            total += in[get_global_id(0)]; // reject: data-race
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = total; // reject: data-race
}

kernel void winner(global const int *keys, global int *position, int wanted)
{
    if (keys[get_global_id(0)] == wanted)
        *position = get_global_id(0); // reject: data-race
}

kernel void by_mode(global float *x, int shifts)
{
    const int g = get_global_id(0);
    if (shifts)
        x[g + 1] = g; // reject: data-race
    if (!shifts)
        x[g] += 1; // reject: data-race
}
