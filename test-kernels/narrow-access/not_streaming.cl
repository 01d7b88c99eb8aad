// Bytes that are looked up, shared or already moved four at a time are not narrow streams.
kernel void vectors(global const uchar4 *in, global uchar4 *out)
{
    out[get_global_id(0)] = in[get_global_id(0)]; // reject: narrow-access
}

kernel void vector_loads(global const uchar *in, global uchar *out)
{
    vstore4(vload4(get_global_id(0), in), get_global_id(0), out); // reject: narrow-access
}

kernel void lookup(global const uchar *table, global const int *keys, global int *out)
{
    out[get_global_id(0)] = table[keys[get_global_id(0)]]; // reject: narrow-access
}

kernel void flag_of_the_group(global const uchar *flags, global int *out)
{
    out[get_global_id(0)] = flags[get_group_id(0)]; // reject: narrow-access
}

kernel void one_writer(global uchar *done)
{
    if (get_local_id(0) == 0)
        done[get_group_id(0)] = 1; // reject: narrow-access
}

kernel void shorts(global const short *in, global short *out)
{
    out[get_global_id(0)] = in[get_global_id(0)]; // reject: narrow-access
}
