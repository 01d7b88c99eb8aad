#include "output/access_table.h"

#include "cllint/arena.h"
#include "output/access_picture.h"
#include "output/table.h"
#include "output/terminal.h"

#include <math.h>

static const Row titles = {{"place", "object", "space", "kind", "pattern", "stride", "transactions",
                            "bytes moved", "bytes used"}};

static const char *describe_range(Arena *arena, const Kernel *kernel, Range range)
{
    if (g_strcmp0(range.path, kernel->range.path) == 0)
        return arena_printf(arena, "%u:%u", range.line, range.column);
    return arena_printf(arena, "%s:%u:%u", range.path, range.line, range.column);
}

// An access in a helper is told from its twins by the call in the kernel.
static const char *describe_place(Arena *arena, const Kernel *kernel, const Access *access)
{
    const char *place = describe_range(arena, kernel, access->range);
    if (access->call_count == 0)
        return place;
    return arena_printf(arena, "%s from %s", place,
                        describe_range(arena, kernel, access->calls[access->call_count - 1]));
}

static const char *describe_mean(Arena *arena, const Access *access, double mean)
{
    return access->has_cost ? arena_printf(arena, "%.10g", round(mean * 100) / 100) : "-";
}

static Row describe(Arena *arena, const Kernel *kernel, const Access *access)
{
    return (Row){{
        describe_place(arena, kernel, access),
        access->object,
        access->is_image ? "image" : space_name(access->space),
        access_kind_name(access->kind),
        pattern_name(access->pattern),
        access->stride ? access->stride : "-",
        describe_mean(arena, access, access->cost.transactions),
        describe_mean(arena, access, access->cost.bytes_moved),
        describe_mean(arena, access, access->cost.bytes_used),
    }};
}

// The picture alone need not give the cost: some devices serve a warp in parts, or move more.
static void append_cost(GString *out, const Device *device, const Access *access)
{
    CostModel *model = access->space == SPACE_LOCAL      ? device_local_cost
                       : access->space == SPACE_CONSTANT ? device_constant_cost
                                                         : device_global_cost;
    Cost cost = {0};
    if (model(device, access->example, &cost))
        g_string_append_printf(
            out, "    On %s that takes %.0f transaction%s and moves %.0f bytes.\n", device->name,
            cost.transactions, cost.transactions == 1 ? "" : "s", cost.bytes_moved);
}

static void append_drawing(GString *out, const Device *device, const Access *access)
{
    size_t start = out->len;
    if (access->example)
        append_access_picture(out, device, access->space, access->example);
    if (out->len > start)
        append_cost(out, device, access);
}

// A kernel often repeats one pattern, which is drawn the first time only.
static void append_pictures(GString *out, Arena *arena, const Device *device, const Kernel *kernel)
{
    g_autoptr(GHashTable) drawn = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < kernel->access_count; i++) {
        const Access *access = &kernel->accesses[i];
        g_autoptr(GString) picture = g_string_new(NULL);
        append_drawing(picture, device, access);
        if (picture->len == 0)
            continue;
        const char *place = describe_place(arena, kernel, access);
        const char *twin = g_hash_table_lookup(drawn, picture->str);
        append_printable(out, arena_printf(arena, "  %s: %s of '%s', %s %s", place,
                                           access_kind_name(access->kind), access->object,
                                           twin ? "as drawn for" : "by one",
                                           twin ? twin : device->warp_name));
        g_string_append_printf(out, "\n%s\n", twin ? "" : picture->str);
        if (!twin)
            g_hash_table_insert(drawn, (void *)arena_string(arena, picture->str), (void *)place);
    }
}

void append_access_table(GString *out, const Device *device, const Kernel *kernel)
{
    if (kernel->access_count == 0) {
        g_string_append(out, kernel->analyzed ? "  no accesses\n\n" : "\n");
        return;
    }
    g_autoptr(Arena) arena = arena_new();
    Row *rows = ARENA_NEW(arena, Row, kernel->access_count + 1);
    rows[0] = titles;
    for (size_t i = 0; i < kernel->access_count; i++)
        rows[i + 1] = describe(arena, kernel, &kernel->accesses[i]);
    append_table(out, rows, kernel->access_count + 1);
    g_string_append_c(out, '\n');
    append_pictures(out, arena, device, kernel);
}

void append_access_details(GString *out, const Device *device, const Access *access)
{
    g_autoptr(Arena) arena = arena_new();
    g_string_append_printf(out, "%s of '%s' (%s): %s", access_kind_name(access->kind),
                           access->object, access->is_image ? "image" : space_name(access->space),
                           pattern_name(access->pattern));
    if (access->stride)
        g_string_append_printf(out, ", stride %s", access->stride);
    g_string_append_c(out, '\n');
    if (access->has_cost)
        g_string_append_printf(
            out, "for each %s: %s transaction%s, %s bytes moved, %s bytes used\n",
            device->warp_name, describe_mean(arena, access, access->cost.transactions),
            access->cost.transactions == 1 ? "" : "s",
            describe_mean(arena, access, access->cost.bytes_moved),
            describe_mean(arena, access, access->cost.bytes_used));
    append_drawing(out, device, access);
}
