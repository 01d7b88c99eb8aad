#include "analysis/measure.h"

#include "analysis/evaluate.h"
#include "devices/coverage.h"

#include <stdlib.h>

// A pattern that this share of the rows has is the site's. The rest are borders and ends of rows.
static const double clear_majority = 0.8;

// More peers than this are those nearest in the code.
enum { MAX_PEERS = 128 };

typedef struct {
    unsigned rows[PATTERN_IRREGULAR + 1];
    int64_t step;
    bool step_varies;
} Votes;

static bool warp_request(const Facts *facts, const Trace *trace, const Execution *execution,
                         unsigned first, unsigned size, Request *request)
{
    unsigned lanes = facts->launch->device->lanes;
    request->active =
        execution->active.words[first / 64] >> first % 64 & UINT64_MAX >> (64 - lanes);
    request->size = size;
    // Addresses that wild samples produced are brought where sums of them cannot overflow.
    for (unsigned lane = 0; request->active && lane < lanes; lane++)
        request->address[lane] =
            first + lane < trace->lane_count
                ? sign_extended((uint64_t)execution->addresses[first + lane], 60)
                : 0;
    return request->active != 0;
}

static void vote_on_row(Votes *votes, const Request *request, unsigned first, unsigned end)
{
    unsigned count = 0;
    int64_t previous = 0;
    int64_t step = 0;
    bool is_even = true;
    for (unsigned lane = first; lane < end; lane++) {
        if (!(request->active >> lane & 1))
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
    if (is_even && step == 0) {
        votes->rows[PATTERN_UNIFORM]++;
    } else if (is_even ? llabs(step) <= request->size
                       : request_extents(request, first, end, extents) == 1) {
        votes->rows[PATTERN_CONTIGUOUS]++;
    } else if (is_even) {
        votes->step_varies |= votes->rows[PATTERN_STRIDED]++ > 0 && step != votes->step;
        votes->step = step;
    } else {
        votes->rows[PATTERN_IRREGULAR]++;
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
    double needed = clear_majority * (rows[PATTERN_UNIFORM] + rows[PATTERN_CONTIGUOUS] +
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

static bool has_real_execution(const GArray *executions)
{
    for (unsigned i = 0; i < executions->len; i++)
        if (!g_array_index(executions, Execution, i).is_probe)
            return true;
    return false;
}

static bool has_unknown_address(const Execution *execution)
{
    FOR_EACH_LANE (lane, &execution->active)
        if (execution->addresses[lane] == UNKNOWN_NUMBER)
            return true;
    return false;
}

static void add_cost(Cost *sum, Cost cost, double weight)
{
    sum->transactions += cost.transactions * weight;
    sum->bytes_moved += cost.bytes_moved * weight;
    sum->bytes_used += cost.bytes_used * weight;
    sum->bytes_needed += cost.bytes_needed * weight;
}

static Cost mean_cost(Cost sum, unsigned warps, const Site *site)
{
    Cost mean = {0};
    add_cost(&mean, sum, 1.0 / MAX(warps, 1));
    mean.bytes_used = mean.bytes_used * site->used / site->size;
    return mean;
}

Measurement measure_site(const Facts *facts, const Trace *trace, unsigned site_index)
{
    const Site *site = site_of(facts->code, site_index);
    const Device *device = facts->launch->device;
    const GArray *executions = trace->executions[site_index];
    bool skips_probes = has_real_execution(executions);
    Votes votes = {0};
    Cost sum = {0};
    unsigned warps = 0;
    unsigned lanes = 0;
    for (unsigned i = 0; i < executions->len; i++) {
        const Execution *execution = &g_array_index(executions, Execution, i);
        if (execution->is_probe && skips_probes)
            continue;
        if (has_unknown_address(execution))
            return (Measurement){.pattern = PATTERN_UNKNOWN};
        Request request;
        for (unsigned first = 0; first < trace->lane_count; first += device->lanes) {
            if (!warp_request(facts, trace, execution, first, site->size, &request))
                continue;
            vote_on_warp(&votes, &request, first, device->lanes,
                         trace->scenario->local_size[facts->lane_dimension]);
            if (!site->is_image)
                add_cost(&sum, device_global_cost(device, &request), 1);
            lanes += (unsigned)__builtin_popcountll(request.active);
            warps++;
        }
    }
    if (warps == 0)
        return (Measurement){.pattern = PATTERN_UNKNOWN};
    return (Measurement){true, count_votes(&votes), votes.step_varies ? 0 : votes.step,
                         (double)lanes / warps, mean_cost(sum, warps, site)};
}

bool are_peers(const Code *code, const Site *a, const Site *b)
{
    return a != b && a->objects[0] == b->objects[0] && a->kind == b->kind &&
           a->barriers_before == b->barriers_before &&
           code->blocks[a->block].loop == code->blocks[b->block].loop;
}

static unsigned find_peers(const Code *code, unsigned site, unsigned peers[MAX_PEERS])
{
    unsigned count = 0;
    for (unsigned distance = 1; distance < code->sites->len && count + 1 < MAX_PEERS; distance++) {
        unsigned candidates[] = {site - distance, site + distance};
        for (int side = 0; side < 2; side++)
            if (candidates[side] < code->sites->len &&
                are_peers(code, site_of(code, site), site_of(code, candidates[side])))
                peers[count++] = candidates[side];
    }
    return count;
}

static const Execution *execution_at(const GArray *executions, uint64_t moment)
{
    for (unsigned i = 0; i < executions->len; i++)
        if (g_array_index(executions, Execution, i).moment == moment)
            return &g_array_index(executions, Execution, i);
    return NULL;
}

static bool first_warp(const Facts *facts, const Execution *execution, unsigned *first)
{
    unsigned lane = lanes_next(&execution->active, 0);
    *first = lane - lane % facts->launch->device->lanes;
    return lane < MAX_GROUP_SIZE;
}

// One warp of each execution is enough to tell whether gaps are filled.
Cost measure_with_peers(const Facts *facts, const Trace *trace, unsigned site_index)
{
    const Site *site = site_of(facts->code, site_index);
    unsigned peers[MAX_PEERS];
    unsigned peer_count = find_peers(facts->code, site_index, peers);
    g_autofree Request *requests = g_new(Request, peer_count + 1);
    const GArray *executions = trace->executions[site_index];
    bool skips_probes = has_real_execution(executions);
    Cost sum = {0};
    unsigned warps = 0;
    for (unsigned i = 0, first; i < executions->len; i++) {
        const Execution *execution = &g_array_index(executions, Execution, i);
        if ((execution->is_probe && skips_probes) || !first_warp(facts, execution, &first))
            continue;
        warp_request(facts, trace, execution, first, site->size, &requests[0]);
        size_t count = 0;
        for (unsigned p = 0; p < peer_count; p++) {
            const Execution *other = execution_at(trace->executions[peers[p]], execution->moment);
            count +=
                other && warp_request(facts, trace, other, first,
                                      site_of(facts->code, peers[p])->size, &requests[1 + count]);
        }
        add_cost(&sum, device_shared_cost(facts->launch->device, requests, requests + 1, count), 1);
        warps++;
    }
    return mean_cost(sum, warps, site);
}
