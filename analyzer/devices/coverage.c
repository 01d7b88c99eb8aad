#include "devices/coverage.h"

size_t join_extents(Extent *extents, size_t count)
{
    // Insertion sort: lanes are mostly in order already.
    for (size_t i = 1; i < count; i++) {
        Extent extent = extents[i];
        size_t place = i;
        for (; place > 0 && extents[place - 1].begin > extent.begin; place--)
            extents[place] = extents[place - 1];
        extents[place] = extent;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || extents[i].begin > extents[kept - 1].end)
            extents[kept++] = extents[i];
        else if (extents[i].end > extents[kept - 1].end)
            extents[kept - 1].end = extents[i].end;
    }
    return kept;
}

size_t request_extents(const Request *request, unsigned first, unsigned end,
                       Extent extents[MAX_LANES])
{
    uint64_t lanes = request->active >> first << first & UINT64_MAX >> (64 - end);
    if (!lanes)
        return 0;
    size_t count = 0;
    bool is_in_order = true;
    int64_t size = request->size;
    int64_t start = request->address[__builtin_ctzll(lanes)];
    Extent run = {start, start + size};
    while (lanes &= lanes - 1) {
        int64_t address = request->address[__builtin_ctzll(lanes)];
        if (address > run.end || address < run.end - size) {
            is_in_order &= address > run.end;
            extents[count++] = run;
            run.begin = address;
        }
        run.end = address + size;
    }
    extents[count++] = run;
    return is_in_order ? count : join_extents(extents, count);
}

int64_t units_touched(const Extent *extents, size_t count, unsigned unit)
{
    int shift = __builtin_ctz(unit);
    int64_t units = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t first = extents[i].begin >> shift;
        bool shares_first = i > 0 && (extents[i - 1].end - 1) >> shift == first;
        units += ((extents[i].end - 1) >> shift) - first + 1 - shares_first;
    }
    return units;
}

int64_t bytes_asked_for(const Request *request, unsigned lanes)
{
    Extent extents[MAX_LANES];
    return units_touched(extents, request_extents(request, 0, lanes, extents), 1);
}

Request packed_request(const Request *request, int64_t bytes)
{
    Request packed = {.size = request->size, .is_write = request->is_write};
    for (unsigned lane = 0; lane < MAX_LANES && (int64_t)lane * request->size < bytes; lane++) {
        packed.active |= 1ULL << lane;
        packed.address[lane] = (int64_t)lane * request->size;
    }
    return packed;
}

unsigned word_size(const Request *request, unsigned widest)
{
    unsigned word = request->size & -request->size;
    return word < widest ? word : widest;
}
