// A guard that leaves one column of the launch lets a row's number tell work-items apart.
kernel void first_column(global float *sums, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= 1 || y >= height)
        return;
    sums[y] += 1; // reject: data-race
}

kernel void two_columns(global float *sums, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= 2 || y >= height)
        return;
    sums[y] += 1; // expect: data-race
}

kernel void first_of_each_group(global float *sums)
{
    if (get_local_id(0) == 0)
        sums[get_global_id(1)] += get_group_id(0); // expect: data-race
}

kernel void diagonal(global float *sums)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x - y == 0)
        sums[0] += 1; // expect: data-race
}
