// Kernels that do the same work with different choices of memory; measure.py times them.
// All take an input, a table of 256 floats, an output and a number, so that one host serves them.
#define KERNEL_OF(name, Type, Table) \
    kernel void name(global const Type *in, Table float *table, global Type *out, int n)
#define KERNEL(name) KERNEL_OF(name, float, global const)

enum { GROUP = 256, TABLE = 256, TILE = 32, TILE_ROWS = 8, WINDOW = 64 };

// Global memory: the pattern and the width.

KERNEL(copy) { out[get_global_id(0)] = in[get_global_id(0)]; }
KERNEL(read_strided) { out[get_global_id(0)] = in[get_global_id(0) * n]; }
KERNEL(write_strided) { out[get_global_id(0) * n] = in[get_global_id(0)]; }
KERNEL(read_offset) { out[get_global_id(0)] = in[get_global_id(0) + n]; }
KERNEL_OF(copy_bytes, uchar, global const) { out[get_global_id(0)] = in[get_global_id(0)]; }
KERNEL_OF(copy_vectors, float4, global const) { out[get_global_id(0)] = in[get_global_id(0)]; }

KERNEL(fields_together)
{
    const int i = get_global_id(0);
    out[i] = in[3 * i] + in[3 * i + 1] + in[3 * i + 2];
}

KERNEL(fields_apart)
{
    const int i = get_global_id(0), count = get_global_size(0);
    out[i] = in[i] + in[count + i] + in[2 * count + i];
}

float sum_of(global const float *first, int step, int count)
{
    float sum = 0;
    for (int k = 0; k < count; k++)
        sum += first[k * step];
    return sum;
}

KERNEL(sum_chunk) { out[get_global_id(0)] = sum_of(in + get_global_id(0) * n, 1, n); }

KERNEL(sum_interleaved)
{
    out[get_global_id(0)] = sum_of(in + get_global_id(0), get_global_size(0), n);
}

KERNEL(copy_by_rows)
{
    const int at = get_global_id(1) * n + get_global_id(0);
    out[at] = in[at];
}

KERNEL(copy_by_columns)
{
    const int at = get_global_id(0) * n + get_global_id(1);
    out[at] = in[at];
}

// Constant memory: a table read at one address, and at each work-item's own.

#define TABLE_KERNEL(name, Table, index)  \
    KERNEL_OF(name, float, Table)         \
    {                                     \
        const int i = get_global_id(0);   \
        float v = in[i];                  \
        for (int k = 0; k < n; k++)       \
            v = v * 0.5f + table[index];  \
        out[i] = v;                       \
    }

TABLE_KERNEL(weigh_constant, constant, k)
TABLE_KERNEL(weigh_global, global const, k)
TABLE_KERNEL(look_up_constant, constant, (i + k) & (TABLE - 1))
TABLE_KERNEL(look_up_global, global const, (i + k) & (TABLE - 1))

// Local memory: reordering, sharing, and neither.

KERNEL(transpose_directly)
{
    out[get_global_id(0) * n + get_global_id(1)] = in[get_global_id(1) * n + get_global_id(0)];
}

#define TRANSPOSE_KERNEL(name, padding)                                        \
    KERNEL(name)                                                               \
    {                                                                          \
        local float tile[TILE][TILE + padding];                                \
        const int x = get_local_id(0), y = get_local_id(1);                    \
        const int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE; \
        for (int k = 0; k < TILE; k += TILE_ROWS)                              \
            tile[y + k][x] = in[(top + y + k) * n + left + x];                 \
        barrier(CLK_LOCAL_MEM_FENCE);                                          \
        for (int k = 0; k < TILE; k += TILE_ROWS)                              \
            out[(left + y + k) * n + top + x] = tile[x][y + k];                \
    }

TRANSPOSE_KERNEL(transpose_tiled, 0)
TRANSPOSE_KERNEL(transpose_padded, 1)

KERNEL(window_global) { out[get_global_id(0)] = sum_of(in + get_global_id(0), 1, WINDOW); }

KERNEL(window_local)
{
    local float staged[GROUP + WINDOW];
    const int i = get_global_id(0), l = get_local_id(0);
    staged[l] = in[i];
    if (l < WINDOW)
        staged[GROUP + l] = in[GROUP + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k < WINDOW; k++)
        sum += staged[l + k];
    out[i] = sum;
}

KERNEL(copy_through_local)
{
    local float slots[GROUP];
    slots[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = slots[get_local_id(0)];
}

// Private memory: where a running sum is kept.

KERNEL(total_private)
{
    float sum = out[get_global_id(0)];
    for (int k = 0; k < n; k++)
        sum += table[k];
    out[get_global_id(0)] = sum;
}

KERNEL(total_global)
{
    for (int k = 0; k < n; k++)
        out[get_global_id(0)] += table[k];
}

kernel void total_restrict(global const float *in, global const float *restrict table,
                           global float *restrict out, int n)
{
    for (int k = 0; k < n; k++)
        out[get_global_id(0)] += table[k];
}
