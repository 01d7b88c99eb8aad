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
    size_t count = 0;
    for (unsigned lane = first; lane < end; lane++) {
        int64_t address = request->address[lane];
        if (!(request->active >> lane & 1))
            continue;
        if (count > 0 && extents[count - 1].end == address)
            extents[count - 1].end += request->size;
        else
            extents[count++] = (Extent){address, address + request->size};
    }
    return join_extents(extents, count);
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
