#include "checks/costs/measure.h"

#include "devices/coverage.h"

#include <stdlib.h>
#include <string.h>

// No device's cost changes when all addresses move by a multiple of this.
enum { COST_PERIOD = 128 };

typedef struct {
    unsigned rows[PATTERN_IRREGULAR + 1];
    unsigned broken_runs; // of the irregular rows
    int64_t step;
    bool step_varies;
} Votes;

typedef struct {
    Cost cost;
    double bytes_moved_if_aligned;
} WarpCost;

// Most warps of a site ask for the addresses of the one before, all moved by one distance. They
// vote as that did, and their cost turns on that distance alone.
typedef struct {
    Request request;
    unsigned place_in_row;
    Votes votes;
    bool has_cost[COST_PERIOD];
    WarpCost costs[COST_PERIOD];
} WarpShape;

static void vote_on_row(Votes *votes, const Request *request, unsigned first, unsigned end)
{
    unsigned count = 0;
    int64_t previous = 0;
    int64_t step = 0;
    bool is_even = true;
    for (unsigned lane = first; lane < end; lane++) {
        if (!is_active(request, lane))
            continue;
        if (count == 1)
            step = request->address[lane] - previous;
        is_even &= count < 2 || request->address[lane] - previous == step;
        previous = request->address[lane];
        count++;
    }
    Extent extents[MAX_LANES];
    if (count < 2)
        return;
    size_t runs = is_even ? 0 : request_extents(request, first, end, extents);
    if (is_even && step == 0) {
        votes->rows[PATTERN_UNIFORM]++;
    } else if (is_even ? llabs(step) <= request->size : runs == 1) {
        votes->rows[PATTERN_CONTIGUOUS]++;
    } else if (is_even) {
        votes->step_varies |= votes->rows[PATTERN_STRIDED]++ > 0 && step != votes->step;
        votes->step = step;
    } else {
        votes->rows[PATTERN_IRREGULAR]++;
        votes->broken_runs += runs == 2 && count >= LONG_RUN_LANES;
    }
}

// A warp of a narrow group spans several rows, and its pattern is that within them.
static void vote_on_warp(Votes *votes, const Request *request, unsigned first_item, unsigned lanes,
                         unsigned row_length)
{
    for (unsigned first = 0, end; first < lanes; first = end) {
        end = MIN(first + row_length - (first_item + first) % row_length, lanes);
        vote_on_row(votes, request, first, end);
    }
}

static Pattern count_votes(const Votes *votes)
{
    const unsigned *rows = votes->rows;
    double needed = CLEAR_MAJORITY * (rows[PATTERN_UNIFORM] + rows[PATTERN_CONTIGUOUS] +
                                      rows[PATTERN_STRIDED] + rows[PATTERN_IRREGULAR]);
    bool has_gaps = rows[PATTERN_STRIDED] + rows[PATTERN_IRREGULAR] > 0;
    if (rows[PATTERN_UNIFORM] >= needed && !has_gaps)
        return PATTERN_UNIFORM;
    if (rows[PATTERN_UNIFORM] + rows[PATTERN_CONTIGUOUS] >= needed)
        return PATTERN_CONTIGUOUS;
    // A stride that doubles in a loop starts out contiguous.
    bool is_strided =
        rows[PATTERN_STRIDED] + (votes->step_varies ? rows[PATTERN_CONTIGUOUS] : 0) >= needed;
    return is_strided ? PATTERN_STRIDED : PATTERN_IRREGULAR;
}

void add_cost(Cost *sum, Cost cost, double weight)
{
    sum->transactions += cost.transactions * weight;
    sum->bytes_moved += cost.bytes_moved * weight;
    sum->bytes_used += cost.bytes_used * weight;
    sum->bytes_needed += cost.bytes_needed * weight;
}

static void add_votes(Votes *votes, const Votes *more)
{
    if (more->rows[PATTERN_STRIDED] > 0) {
        votes->step_varies |=
            more->step_varies || (votes->rows[PATTERN_STRIDED] > 0 && more->step != votes->step);
        votes->step = more->step;
    }
    for (size_t pattern = 0; pattern < G_N_ELEMENTS(votes->rows); pattern++)
        votes->rows[pattern] += more->rows[pattern];
    votes->broken_runs += more->broken_runs;
}

// What would move if the warp's run of addresses started on a boundary. Where its first lanes are
// idle, the run starts before the first address.
static double bytes_moved_if_aligned(const Device *device, const Request *request, Cost cost)
{
    int64_t start = lowest_address(request);
    int first = __builtin_ctzll(request->active);
    if (request->address[first] == start)
        start -= (int64_t)first * request->size;
    if (start % COST_PERIOD != 0) {
        Request aligned = shifted_request(request, -start);
        device_global_cost(device, &aligned, &cost);
    }
    return cost.bytes_moved;
}

static void take_shape(WarpShape *shape, const Warps *warps)
{
    unsigned lanes = warps->facts->launch->device->lanes;
    unsigned row_length = warps->trace->scenario->local_size[warps->facts->lane_dimension];
    unsigned place = row_length % lanes ? warps->first_item % row_length : 0;
    if (place == shape->place_in_row && is_moved_copy(&shape->request, &warps->request, lanes))
        return;
    shape->request = warps->request;
    shape->place_in_row = place;
    shape->votes = (Votes){0};
    vote_on_warp(&shape->votes, &warps->request, warps->first_item, lanes, row_length);
    memset(shape->has_cost, 0, sizeof shape->has_cost);
}

// Null where the model does not know.
static const WarpCost *cost_of_warp(WarpShape *shape, const Device *device, CostModel *model,
                                    const Request *request)
{
    size_t phase = (uint64_t)distance_between(&shape->request, request) % COST_PERIOD;
    WarpCost *warp = &shape->costs[phase];
    if (shape->has_cost[phase])
        return warp;
    if (!model(device, request, &warp->cost))
        return NULL;
    warp->bytes_moved_if_aligned = model == device_global_cost
                                       ? bytes_moved_if_aligned(device, request, warp->cost)
                                       : warp->cost.bytes_moved;
    shape->has_cost[phase] = true;
    return warp;
}

Measurement measure_site(const Facts *facts, const Trace *trace, unsigned index)
{
    if (!is_traced(trace, index))
        return (Measurement){.pattern = PATTERN_UNKNOWN};
    const Site *site = site_of(facts->code, index);
    const Device *device = facts->launch->device;
    CostModel *model = cost_model(facts->code, site);
    Measurement result = {.is_known = true,
                          .is_probed = !warps_of(facts, trace, index).skips_probes,
                          .has_cost = !site->is_image && site->size <= LARGEST_FOLLOWED_ACCESS};
    Votes votes = {0};
    WarpShape shape = {0};
    Cost sum = {0};
    unsigned count = 0;
    unsigned misaligned = 0;
    for (Warps warps = warps_of(facts, trace, index); warps_next(&warps); count++) {
        take_shape(&shape, &warps);
        add_votes(&votes, &shape.votes);
        const WarpCost *warp =
            result.has_cost ? cost_of_warp(&shape, device, model, &warps.request) : NULL;
        result.has_cost = warp != NULL;
        if (!warp)
            continue;
        add_cost(&sum, warp->cost, 1);
        result.bytes_moved_if_aligned += warp->bytes_moved_if_aligned;
        misaligned += warp->bytes_moved_if_aligned < warp->cost.bytes_moved;
    }
    result.pattern = count_votes(&votes);
    result.is_broken_run = result.pattern == PATTERN_IRREGULAR &&
                           votes.broken_runs >= CLEAR_MAJORITY * (votes.rows[PATTERN_IRREGULAR] +
                                                                  votes.rows[PATTERN_STRIDED]);
    result.step = votes.step_varies ? 0 : votes.step;
    add_cost(&result.cost, sum, 1.0 / count);
    result.cost.bytes_used = result.cost.bytes_used * site->used / site->size;
    result.bytes_moved_if_aligned /= count;
    result.is_always_misaligned = misaligned >= MOSTLY_MISALIGNED * count;
    return result;
}
