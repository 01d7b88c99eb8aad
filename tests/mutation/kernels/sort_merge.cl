// A merge sort in which each key finds its place in the sibling run by binary search.
// launch: 64 in groups of 32
// arguments: int[64], local int[32]
kernel void sort_merge(global int *data, local int *runs)
{
    const int i = get_local_id(0), n = get_local_size(0);
    runs[i] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int length = 1; length < n; length *= 2) {
        const int key = runs[i], sibling = (i & ~(length - 1)) ^ length;
        int low = 0, high = length;
        while (low < high) {
            const int middle = (low + high) / 2, other = runs[sibling + middle];
            if (other < key || (other == key && sibling < i))
                low = middle + 1;
            else
                high = middle;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        runs[(i & ~(2 * length - 1)) + (i & (length - 1)) + low] = key;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[get_global_id(0)] = runs[i];
}
