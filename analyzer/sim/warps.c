#include "sim/warps.h"

#include <string.h>

Warps warps_of(const Facts *facts, const Trace *trace, unsigned site)
{
    Warps warps = {.facts = facts, .trace = trace, .site = site};
    for (unsigned i = 0; i < trace->executions[site]->len; i++)
        warps.skips_probes |= !g_array_index(trace->executions[site], Execution, i).is_probe;
    return warps;
}

bool warps_next(Warps *warps)
{
    const GArray *executions = warps->trace->executions[warps->site];
    for (; warps->next_execution < executions->len; warps->next_execution++, warps->next_item = 0) {
        warps->execution = &g_array_index(executions, Execution, warps->next_execution);
        if (warps->execution->is_probe && warps->skips_probes)
            continue;
        while (warps->next_item < warps->trace->lane_count) {
            warps->first_item = warps->next_item;
            warps->next_item += warps->facts->launch->device->lanes;
            if (warp_request(warps->facts, warps->trace, warps->site, warps->execution,
                             warps->first_item, &warps->request))
                return true;
        }
    }
    return false;
}

bool warp_request(const Facts *facts, const Trace *trace, unsigned site, const Execution *execution,
                  unsigned first_item, Request *request)
{
    unsigned lanes = facts->launch->device->lanes;
    request->active =
        execution->active.words[first_item / 64] >> first_item % 64 & UINT64_MAX >> (64 - lanes);
    request->size = site_of(facts->code, site)->size;
    request->is_write = site_of(facts->code, site)->kind != KIND_READ;
    if (!request->active)
        return false;
    unsigned count = MIN(lanes, trace->lane_count - first_item);
    memcpy(request->address, execution->addresses + first_item, count * sizeof(int64_t));
    memset(request->address + count, 0, (lanes - count) * sizeof(int64_t));
    return true;
}

bool is_traced(const Trace *trace, unsigned site)
{
    return trace->executions[site]->len > 0 && !trace->has_unknown[site];
}

int64_t lowest_address(const Request *request)
{
    int64_t lowest = INT64_MAX;
    for (uint64_t lanes = request->active; lanes; lanes &= lanes - 1)
        lowest = MIN(lowest, request->address[__builtin_ctzll(lanes)]);
    return lowest;
}

Request shifted_request(const Request *request, int64_t by)
{
    Request shifted = {
        .active = request->active, .size = request->size, .is_write = request->is_write};
    for (uint64_t lanes = request->active; lanes; lanes &= lanes - 1)
        shifted.address[__builtin_ctzll(lanes)] = request->address[__builtin_ctzll(lanes)] + by;
    return shifted;
}

int64_t distance_between(const Request *a, const Request *b)
{
    int first = __builtin_ctzll(a->active);
    return b->address[first] - a->address[first];
}

VECTORIZED static uint64_t lanes_not_moved_by(int64_t distance, const Request *a, const Request *b,
                                              unsigned lanes)
{
    uint64_t others = 0;
    for (uint64_t lane = 0; lane < lanes; lane++)
        others |= (uint64_t)(b->address[lane] - a->address[lane] != distance) << lane;
    return others & a->active;
}

bool is_moved_copy(const Request *a, const Request *b, unsigned lanes)
{
    return a->active == b->active && !lanes_not_moved_by(distance_between(a, b), a, b, lanes);
}

CostModel *cost_model(const Code *code, const Site *site)
{
    AddressSpace space = site_object(code, site)->space;
    return space == SPACE_LOCAL      ? device_local_cost
           : space == SPACE_CONSTANT ? device_constant_cost
                                     : device_global_cost;
}
