#include "output/access_picture.h"

#include "cllint/arena.h"
#include "output/table.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_MARKS = 32,     // in one row's bar
    LANE_COLUMNS = 24,  // for one row's list of lanes
    SHOWN_OF_A_RUN = 3, // rows that look alike, before the rest are folded
    MAX_ROWS = 12,
};

// A segment or a bank.
typedef struct {
    const char *label;
    const char *bar;
    uint64_t lanes;
} Unit;

static int64_t floor_divide(int64_t number, int64_t divisor)
{
    return number / divisor - (number % divisor < 0);
}

static bool has_lane(uint64_t lanes, unsigned lane)
{
    return lane < MAX_LANES && (lanes >> lane & 1);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

// The numbers of the blocks of `size` bytes that the request touches, in rising order.
static GArray *touched_blocks(const Request *request, int64_t size)
{
    GArray *blocks = g_array_new(false, false, sizeof(int64_t));
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        if (!has_lane(request->active, lane))
            continue;
        int64_t last = floor_divide(request->address[lane] + request->size - 1, size);
        for (int64_t block = floor_divide(request->address[lane], size); block <= last; block++)
            g_array_append_val(blocks, block);
    }
    g_array_sort(blocks, compare_numbers);
    int64_t *items = (int64_t *)blocks->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < blocks->len; i++)
        if (kept == 0 || items[kept - 1] != items[i])
            items[kept++] = items[i];
    return g_array_set_size(blocks, kept);
}

static uint64_t lanes_touching(const Request *request, int64_t begin, int64_t size)
{
    uint64_t lanes = 0;
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        if (has_lane(request->active, lane) && request->address[lane] < begin + size &&
            begin < request->address[lane] + request->size)
            lanes |= UINT64_C(1) << lane;
    return lanes;
}

static const char *describe_lanes(Arena *arena, uint64_t lanes)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        if (!has_lane(lanes, lane))
            continue;
        if (list->len + strlen(", 10-11, ...") > LANE_COLUMNS) {
            g_string_append(list, ", ...");
            break;
        }
        g_string_append_printf(list, "%s%u", list->len > 0 ? ", " : "", lane);
        unsigned first = lane;
        while (has_lane(lanes, lane + 1))
            lane++;
        if (lane > first)
            g_string_append_printf(list, "-%u", lane);
    }
    return arena_string(arena, list->str);
}

static Row folded_row(Arena *arena, const Unit *units, size_t count, const char *remark)
{
    uint64_t lanes = 0;
    for (size_t i = 0; i < count; i++)
        lanes |= units[i].lanes;
    return (Row){
        {"  ...", arena_printf(arena, "%zu more%s", count, remark), describe_lanes(arena, lanes)}};
}

static void append_units(GString *out, Arena *arena, Row titles, const GArray *list)
{
    const Unit *units = (const Unit *)list->data;
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
    g_array_append_val(rows, titles);
    for (size_t next = 0, run_start = 0; next < list->len;) {
        if (strcmp(units[next].bar, units[run_start].bar) != 0)
            run_start = next;
        size_t alike = 1;
        while (next + alike < list->len && strcmp(units[next + alike].bar, units[next].bar) == 0)
            alike++;

        size_t left = list->len - next;
        size_t taken = 1;
        Row row = {{arena_printf(arena, "  %s", units[next].label), units[next].bar,
                    describe_lanes(arena, units[next].lanes)}};
        if (rows->len >= MAX_ROWS && left > 1) {
            taken = left;
            row = folded_row(arena, &units[next], taken, "");
        } else if (next - run_start >= SHOWN_OF_A_RUN && alike > 1) {
            taken = alike;
            row = folded_row(arena, &units[next], taken, " like that");
        }
        g_array_append_val(rows, row);
        next += taken;
    }
    append_table(out, (const Row *)rows->data, rows->len);
}

static void append_segments(GString *out, Arena *arena, const Request *request, int64_t size)
{
    int64_t mark_bytes = (size + MAX_MARKS - 1) / MAX_MARKS;
    g_autoptr(GArray) segments = touched_blocks(request, size);
    g_autoptr(GArray) units = g_array_new(false, false, sizeof(Unit));
    int64_t used = 0;
    for (unsigned i = 0; i < segments->len; i++) {
        int64_t begin = g_array_index(segments, int64_t, i) * size;
        char bar[MAX_MARKS + 1] = {0};
        for (int64_t byte = 0; byte < size; byte++) {
            bool is_used = lanes_touching(request, begin + byte, 1) != 0;
            char *mark = &bar[byte / mark_bytes];
            *mark = is_used || *mark == '#' ? '#' : '.';
            used += is_used;
        }
        Unit unit = {arena_printf(arena, "%" PRId64, begin), arena_printf(arena, "[%s]", bar),
                     lanes_touching(request, begin, size)};
        g_array_append_val(units, unit);
    }
    g_string_append_printf(out,
                           "    It touches %u segment%s of %" PRId64 " bytes, and uses %" PRId64
                           " of those %" PRId64 " bytes.\n",
                           segments->len, segments->len == 1 ? "" : "s", size, used,
                           segments->len * size);
    const char *key =
        mark_bytes == 1
            ? "# a used byte, . a wasted one"
            : arena_printf(arena, "# used, . wasted (%" PRId64 " bytes each)", mark_bytes);
    append_units(out, arena, (Row){{"  from byte", key, "lanes"}}, units);
}

static void append_banks(GString *out, Arena *arena, const Request *request, unsigned bank_count)
{
    g_autoptr(GArray) words = touched_blocks(request, BANK_BYTES);
    g_autoptr(GArray) units = g_array_new(false, false, sizeof(Unit));
    for (unsigned bank = 0; bank < bank_count; bank++) {
        unsigned word_count = 0;
        uint64_t lanes = 0;
        for (unsigned i = 0; i < words->len; i++) {
            int64_t word = g_array_index(words, int64_t, i);
            if (word - floor_divide(word, bank_count) * bank_count == bank) {
                word_count++;
                lanes |= lanes_touching(request, word * BANK_BYTES, BANK_BYTES);
            }
        }
        if (word_count == 0)
            continue;
        g_autofree char *bar = g_strnfill(MIN(word_count, MAX_MARKS), '#');
        Unit unit = {
            arena_printf(arena, "%u", bank),
            arena_printf(arena, "%s%s %u", bar, word_count > MAX_MARKS ? "..." : "", word_count),
            lanes};
        g_array_append_val(units, unit);
    }
    g_string_append_printf(
        out, "    It uses %u of the %u banks. A bank serves one %d-byte word at a time.\n",
        units->len, bank_count, BANK_BYTES);
    append_units(out, arena, (Row){{"  bank", "# a word asked of it", "lanes"}}, units);
}

void append_access_picture(GString *out, const Device *device, AddressSpace space,
                           const Request *request)
{
    if (!request->active || request->size == 0)
        return;
    g_autoptr(Arena) arena = arena_new();
    if (space == SPACE_LOCAL && device->banks > 0)
        append_banks(out, arena, request, device->banks);
    else if (space != SPACE_LOCAL && device->segment_bytes > 0)
        append_segments(out, arena, request, device->segment_bytes);
}
