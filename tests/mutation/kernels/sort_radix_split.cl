// Sorts each group's bytes bit by bit, with a scan helper that finds the new places.
// launch: 64 in groups of 32
// arguments: uint[64]
#define WG 32

uint scan_inclusive(uint v, local uint *tmp)
{
    const uint lid = get_local_id(0);
    tmp[lid] = v;
    for (uint d = 1; d < WG; d <<= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid >= d)
            v += tmp[lid - d];
        barrier(CLK_LOCAL_MEM_FENCE);
        tmp[lid] = v;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return v;
}

kernel void sort_radix_split(global uint *data)
{
    local uint keys[WG], tmp[WG];
    const uint lid = get_local_id(0);
    uint key = data[get_global_id(0)];
    for (uint bit = 0; bit < 8; bit++) {
        const uint is_set = (key >> bit) & 1;
        const uint ones = scan_inclusive(is_set, tmp);
        const uint zeros = WG - tmp[WG - 1];
        keys[is_set ? zeros + ones - 1 : lid - ones] = key;
        barrier(CLK_LOCAL_MEM_FENCE);
        key = keys[lid];
    }
    data[get_global_id(0)] = key;
}
