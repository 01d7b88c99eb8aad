// An address that comes from loaded data is taken to be random, and an image to lie in tiles.
#include "checks/estimate/requests.h"

#include "checks/costs/measure.h"
#include "devices/coverage.h"
#include "ir/evaluate.h"

#include <math.h>

void add_request(RequestMeans *sum, RequestMeans request, double weight)
{
    add_cost(&sum->cost, request.cost, weight);
    sum->passes += request.passes * weight;
    sum->bank_passes += request.bank_passes * weight;
    sum->lines += request.lines * weight;
    sum->lanes += request.lanes * weight;
}

// A segment holds a piece of two rows, so that a step down costs about as much as one across.
static int64_t texel_address(const Device *device, int64_t texel, unsigned size)
{
    int64_t width = MAX(device->segment_bytes / 2, size);
    int64_t byte = (texel & (IMAGE_ROW - 1)) * size;
    int64_t row = (texel & (((int64_t)1 << 50) - 1)) / IMAGE_ROW;
    return row / 2 * 2 * IMAGE_ROW * size + byte / width * 2 * width + row % 2 * width +
           byte % width;
}

// As in `a[start + lane]` with a loaded start, which is the same for the whole warp.
static bool keeps_its_stride(const Facts *facts, const Site *site, int64_t *step)
{
    return polynomial_is_constant(lane_stride(facts, site), step);
}

static int64_t guess_address(const Facts *facts, const Site *site, unsigned size, unsigned lane)
{
    int64_t step = 0;
    if (keeps_its_stride(facts, site, &step))
        return (int64_t)((uint64_t)step * lane);
    uint64_t bytes = site_object(facts->code, site)->size;
    uint64_t random = (lane + 1) * 0x9E3779B97F4A7C15ULL;
    random = (random ^ random >> 29) * 0xBF58476D1CE4E5B9ULL >> 40;
    return (int64_t)(bytes >= size ? random % (bytes / size) : random) *
           (site->is_image ? 1 : size);
}

RequestMeans measure_request(const Machine *machine, const Timings *timings, unsigned index,
                             unsigned size, const LaneSet *active, unsigned warp)
{
    const Facts *facts = machine->facts;
    const Device *device = facts->launch->device;
    const Site *site = site_of(facts->code, index);
    unsigned first = warp * device->lanes;
    Request request = {.active = active->words[first / 64] >> first % 64 &
                                 UINT64_MAX >> (64 - device->lanes),
                       .size = MIN(size, LARGEST_FOLLOWED_ACCESS),
                       .is_write = site->kind != KIND_READ};
    for (uint64_t lanes = request.active; lanes; lanes &= lanes - 1) {
        unsigned lane = (unsigned)__builtin_ctzll(lanes);
        int64_t address = register_at(&machine->registers[site->address], first + lane);
        if (address == UNKNOWN_NUMBER)
            address = guess_address(facts, site, request.size, lane);
        request.address[lane] = site->is_image ? texel_address(device, address, size)
                                               : sign_extended((uint64_t)address, ADDRESS_BITS);
    }
    RequestMeans result = {.lanes = __builtin_popcountll(request.active), .passes = 1};
    CostModel *model = site->is_image ? device_global_cost : cost_model(facts->code, site);
    bool is_banked = model == device_local_cost && device->has_local_memory;
    if (model(device, &request, &result.cost) && is_banked)
        result.passes = result.cost.transactions;
    if (is_banked)
        return result;

    Extent extents[MAX_LANES];
    size_t count = request_extents(&request, 0, device->lanes, extents);
    result.lines = (double)units_touched(extents, count, timings->line_bytes);
    result.bank_passes = fmax(ceil(result.cost.bytes_used / timings->line_bytes), 1);
    // The first cache has the banks of local memory.
    Cost banked = {0};
    if (count > 1 && !site->is_image && device->banks &&
        device_local_cost(device, &request, &banked))
        result.bank_passes = fmax(result.bank_passes, banked.transactions);
    result.passes = fmax(result.bank_passes, result.lines * timings->line_lookup);
    return result;
}

Cost image_cost_by_stride(const Facts *facts, const Site *site, unsigned size)
{
    const Device *device = facts->launch->device;
    Request request = {.active = UINT64_MAX >> (64 - device->lanes), .size = size};
    Cost cost = {0};
    int64_t step = 0;
    if (!keeps_its_stride(facts, site, &step))
        return cost;
    for (unsigned lane = 0; lane < device->lanes; lane++)
        request.address[lane] = texel_address(device, guess_address(facts, site, size, lane), size);
    device_global_cost(device, &request, &cost);
    return cost;
}
