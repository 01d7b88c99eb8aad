// Races with one access are one finding.
kernel void broadcast(global const int *in, global int *sums, global int *products)
{
    local int base;
    const int i = get_global_id(0);
    if (get_local_id(0) == 0)
        base = in[get_group_id(0)]; // expect: data-race "writes it here"
    sums[i] = base + i; // expect: data-race "'base'"
    products[i] = base * i; // expect: data-race "likewise here"
}
