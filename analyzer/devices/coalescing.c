// What a request to global memory costs.
#include "devices/coverage.h"

#include <glib.h>

static double rounded_up(int64_t bytes, unsigned unit)
{
    int64_t units = (bytes + unit - 1) / unit;
    return (double)(units * unit);
}

Cost device_global_cost(const Device *device, const Request *request)
{
    Extent extents[MAX_LANES];
    size_t count = request_extents(request, 0, device->lanes, extents);
    int64_t segments = units_touched(extents, count, device->segment_bytes);
    int64_t used = units_touched(extents, count, 1);
    return (Cost){(double)segments, (double)segments * device->segment_bytes, (double)used,
                  rounded_up(used, device->segment_bytes)};
}

Cost device_shared_cost(const Device *device, const Request *request, const Request *peers,
                        size_t peer_count)
{
    Extent own[MAX_LANES];
    size_t own_count = request_extents(request, 0, device->lanes, own);
    g_autofree Extent *all = g_new(Extent, (peer_count + 1) * MAX_LANES);
    size_t count = request_extents(request, 0, device->lanes, all);
    for (size_t i = 0; i < peer_count; i++)
        count =
            join_extents(all, count + request_extents(&peers[i], 0, device->lanes, all + count));

    int64_t mask = device->segment_bytes - 1;
    for (size_t i = 0; i < own_count; i++)
        own[i] = (Extent){own[i].begin & ~mask, (own[i].end + mask) & ~mask};
    own_count = join_extents(own, own_count);
    int64_t used = 0;
    for (size_t i = 0, k = 0; i < own_count && k < count;) {
        used += MAX(MIN(own[i].end, all[k].end) - MAX(own[i].begin, all[k].begin), 0);
        *(own[i].end < all[k].end ? &i : &k) += 1;
    }
    Cost cost = device_global_cost(device, request);
    cost.bytes_used = (double)used;
    cost.bytes_needed = rounded_up(used, device->segment_bytes);
    return cost;
}
