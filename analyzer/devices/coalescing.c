// What a request to global or constant memory costs. The rules for NVIDIA's first generations are
// those of the CUDA C Programming Guide's appendix on compute capabilities 1.x and 2.x.
#include "devices/coverage.h"

#include <glib.h>
#include <string.h>

enum { HALF_WARP = 16, LARGEST_SEGMENT = 128 };

static void add_transactions(Cost *cost, int64_t count, int64_t bytes_each)
{
    cost->transactions += (double)count;
    cost->bytes_moved += (double)(count * bytes_each);
}

static void serve_by_segments(const Device *device, const Request *request, unsigned first,
                              unsigned end, Cost *cost)
{
    Extent extents[MAX_LANES];
    size_t count = request_extents(request, first, end, extents);
    add_transactions(cost, units_touched(extents, count, device->segment_bytes),
                     device->segment_bytes);
}

static void serve_in_order(const Device *device, const Request *request, unsigned first,
                           unsigned word, Cost *cost)
{
    int64_t run = (int64_t)HALF_WARP * word;
    int64_t start = 0;
    int64_t count = 0;
    bool coalesces = word >= 4;
    for (unsigned k = 0; k < HALF_WARP; k++) {
        if (!is_active(request, first + k))
            continue;
        int64_t implied = request->address[first + k] - (int64_t)k * word;
        coalesces &= (count == 0 || implied == start) && implied % MIN(run, LARGEST_SEGMENT) == 0;
        start = implied;
        count++;
    }
    if (coalesces && count > 0)
        add_transactions(cost, MAX(run / LARGEST_SEGMENT, 1), MIN(run, LARGEST_SEGMENT));
    else
        add_transactions(cost, count, device->segment_bytes);
}

static void serve_shrinking(const Device *device, const Request *request, unsigned first,
                            unsigned word, Cost *cost)
{
    int64_t full = MIN(32 * (int64_t)word, LARGEST_SEGMENT);
    uint64_t waiting = request->active & 0xFFFFULL << first;
    while (waiting) {
        int64_t segment = request->address[__builtin_ctzll(waiting)] & -full;
        int64_t low = full;
        int64_t high = 0;
        for (unsigned lane = first; lane < first + HALF_WARP; lane++) {
            int64_t offset = request->address[lane] - segment;
            if (waiting >> lane & 1 && offset >= 0 && offset < full) {
                waiting &= ~(1ULL << lane);
                low = MIN(low, offset);
                high = MAX(high, offset);
            }
        }
        int64_t size = full;
        while (size > device->segment_bytes && low / (size / 2) == high / (size / 2))
            size /= 2;
        add_transactions(cost, 1, size);
    }
}

// With no cache, each word of a wide or odd-sized value is an instruction that pays in full.
static void serve_by_words(const Device *device, const Request *request, unsigned first, Cost *cost)
{
    unsigned word = word_size(request, WIDEST_WORD);
    Request part = *request;
    for (unsigned offset = 0; offset < request->size; offset += word) {
        for (unsigned lane = first; lane < first + HALF_WARP; lane++)
            part.address[lane] = request->address[lane] + offset;
        if (device->coalescing == COALESCING_IN_ORDER)
            serve_in_order(device, &part, first, word, cost);
        else
            serve_shrinking(device, &part, first, word, cost);
    }
}

static Cost serve(const Device *device, const Request *request)
{
    unsigned together = device->coalescing_lanes;
    if (device->coalescing == COALESCING_SPLIT_BY_SIZE)
        together /= MAX(word_size(request, WIDEST_WORD) / 4, 1);
    Cost cost = {0};
    for (unsigned first = 0; first < device->lanes; first += together) {
        if (device->coalescing == COALESCING_IN_ORDER || device->coalescing == COALESCING_SHRINKING)
            serve_by_words(device, request, first, &cost);
        else
            serve_by_segments(device, request, first, first + together, &cost);
    }
    return cost;
}

// Three components on a boundary of four, as in a float3, go as one word with their padding.
static bool is_padded_triple(const Request *request)
{
    if (request->size != 3 * word_size(request, WIDEST_WORD))
        return false;
    for (uint64_t lanes = request->active; lanes; lanes &= lanes - 1)
        if (request->address[__builtin_ctzll(lanes)] % (request->size / 3 * 4) != 0)
            return false;
    return true;
}

bool device_global_cost(const Device *device, const Request *request, Cost *cost)
{
    if (device->coalescing == COALESCING_UNKNOWN)
        return false;
    Extent extents[MAX_LANES];
    size_t count = request_extents(request, 0, device->lanes, extents);
    int64_t used = units_touched(extents, count, 1);
    bool is_padded = is_padded_triple(request);
    // What follows comes to this where a whole warp is served at once, as on most devices.
    if (device->coalescing == COALESCING_SEGMENTS && device->coalescing_lanes == device->lanes &&
        !is_padded) {
        unsigned segment = device->segment_bytes;
        Extent packed = {0, (used + request->size - 1) / request->size * request->size};
        *cost = (Cost){.bytes_used = (double)used,
                       .bytes_needed = (double)(units_touched(&packed, 1, segment) * segment)};
        add_transactions(cost, units_touched(extents, count, segment), segment);
        return true;
    }
    Request padded;
    int64_t occupied = used;
    if (is_padded) {
        padded = *request;
        padded.size = request->size / 3 * 4;
        request = &padded;
        occupied = used / 3 * 4;
    }
    Request packed = packed_request(request, occupied);
    *cost = serve(device, request);
    cost->bytes_used = (double)used;
    cost->bytes_needed = serve(device, &packed).bytes_moved;
    return true;
}

bool device_constant_cost(const Device *device, const Request *request, Cost *cost)
{
    if (!device->serializes_constant)
        return device_global_cost(device, request, cost);
    unsigned bytes = MAX(request->size, BANK_BYTES);
    *cost = (Cost){.bytes_used = (double)bytes_asked_for(request, device->lanes)};
    for (unsigned first = 0; first < device->lanes; first += device->coalescing_lanes) {
        int64_t distinct = 0;
        for (unsigned lane = first; lane < first + device->coalescing_lanes; lane++) {
            bool is_new = is_active(request, lane);
            for (unsigned earlier = first; is_new && earlier < lane; earlier++)
                is_new = !is_active(request, earlier) ||
                         request->address[earlier] != request->address[lane];
            distinct += is_new;
        }
        add_transactions(cost, distinct, bytes);
        cost->bytes_needed += distinct ? bytes : 0;
    }
    return true;
}

// Appends the bytes of `request` that lie in `segments`.
static size_t append_overlap(const Device *device, const Request *request, const Extent *segments,
                             size_t segment_count, Extent *found)
{
    Extent asked[MAX_LANES];
    size_t asked_count = request_extents(request, 0, device->lanes, asked);
    size_t count = 0;
    for (size_t i = 0, k = 0; i < segment_count && k < asked_count;) {
        Extent both = {MAX(segments[i].begin, asked[k].begin), MIN(segments[i].end, asked[k].end)};
        if (both.begin < both.end)
            found[count++] = both;
        if (segments[i].end < asked[k].end)
            i++;
        else
            k++;
    }
    return count;
}

Cost device_shared_cost(const Device *device, const Request *request, const Request *peers,
                        size_t peer_count)
{
    Cost cost = {0};
    if (!device_global_cost(device, request, &cost) || !device->has_cache)
        return cost;
    Extent segments[MAX_LANES];
    size_t segment_count = request_extents(request, 0, device->lanes, segments);
    int64_t mask = device->segment_bytes - 1;
    for (size_t i = 0; i < segment_count; i++)
        segments[i] = (Extent){segments[i].begin & ~mask, (segments[i].end + mask) & ~mask};
    segment_count = join_extents(segments, segment_count);

    Extent *taken = g_new(Extent, (peer_count + 1) * 2 * MAX_LANES);
    size_t count = append_overlap(device, request, segments, segment_count, taken);
    // Once the segments are full, further peers add nothing.
    for (size_t i = 0; i < peer_count && (count != segment_count ||
                                          memcmp(taken, segments, count * sizeof(Extent)) != 0);
         i++) {
        size_t added = append_overlap(device, &peers[i], segments, segment_count, taken + count);
        count = added ? join_extents(taken, count + added) : count;
    }
    int64_t used = units_touched(taken, count, 1);
    g_free(taken);
    cost.bytes_used = (double)used;
    cost.bytes_needed = MAX(cost.bytes_needed, (double)((used + mask) & ~mask));
    return cost;
}
