#include "checks/costs/peers.h"

#include "checks/costs/measure.h"
#include "devices/coverage.h"

typedef struct {
    unsigned site;
    bool is_alternative; // on the other side of a branch
} Peer;

bool are_peers(const Code *code, const Site *a, const Site *b)
{
    return a != b && a->objects[0] == b->objects[0] && a->kind == b->kind &&
           a->barriers_before == b->barriers_before &&
           code->blocks[a->block].loop == code->blocks[b->block].loop;
}

bool has_sibling_component(const Facts *facts, const Site *site)
{
    const Code *code = facts->code;
    unsigned index = (unsigned)(site - site_of(code, 0));
    unsigned end = MIN(index + MERGING_DISTANCE + 1, code->sites->len);
    const Polynomial *polynomial = facts->polynomials[site->address];
    int64_t vector = site_object(code, site)->element_size;
    for (unsigned s = index - MIN(index, MERGING_DISTANCE); site->is_component && s < end; s++) {
        const Site *peer = site_of(code, s);
        const Polynomial *other = facts->polynomials[peer->address];
        if (!peer->is_component || !are_peers(code, site, peer) ||
            !polynomials_differ_by_constant(polynomial, other))
            continue;
        int64_t own = polynomial_coefficient(polynomial, NO_VALUE);
        int64_t start = own - (own % vector + vector) % vector;
        int64_t offset = polynomial_coefficient(other, NO_VALUE);
        if (offset != own && offset >= start && offset - start < vector)
            return true;
    }
    return false;
}

static void mark_alternatives(const Code *code, unsigned block, Peer *peers, unsigned count)
{
    unsigned first = block;
    unsigned last = block;
    for (unsigned p = 0; p < count; p++) {
        first = MIN(first, site_of(code, peers[p].site)->block);
        last = MAX(last, site_of(code, peers[p].site)->block);
    }
    if (first == last)
        return;
    g_autofree bool *in_line = g_new0(bool, last + 1);
    mark_paths(code, block, PATHS_ONWARD, last, in_line);
    mark_paths(code, block, PATHS_BACKWARD, first, in_line);
    in_line[block] = true;
    for (unsigned p = 0; p < count; p++)
        peers[p].is_alternative = !in_line[site_of(code, peers[p].site)->block];
}

// If it is false, it is so for all sites that are further away.
static bool is_within_reach(const Code *code, const Site *site, unsigned index)
{
    const GArray *sites = site_object(code, site)->sites;
    if (index < g_array_index(sites, unsigned, 0) ||
        index > g_array_index(sites, unsigned, sites->len - 1))
        return false;
    const Loop *loop = code->blocks[site->block].loop;
    const Site *other = site_of(code, index);
    return other->barriers_before == site->barriers_before &&
           (!loop || loop_contains(loop, other->block));
}

static unsigned find_peers(const Code *code, unsigned index, Peer peers[MAX_PEERS])
{
    const Site *site = site_of(code, index);
    unsigned count = 0;
    bool goes_on = true;
    for (unsigned distance = 1; goes_on && count + 1 < MAX_PEERS; distance++) {
        unsigned candidates[] = {index - distance, index + distance};
        goes_on = false;
        for (int side = 0; side < 2; side++) {
            if (!is_within_reach(code, site, candidates[side]))
                continue;
            goes_on = true;
            if (are_peers(code, site, site_of(code, candidates[side])))
                peers[count++] = (Peer){.site = candidates[side]};
        }
    }
    mark_alternatives(code, site->block, peers, count);
    return count;
}

static const Execution *execution_at(const GArray *executions, uint64_t moment)
{
    for (unsigned i = 0; i < executions->len; i++)
        if (g_array_index(executions, Execution, i).moment == moment)
            return &g_array_index(executions, Execution, i);
    return NULL;
}

static bool peer_request(const Warps *warps, Peer peer, Request *request)
{
    const Execution *execution =
        execution_at(warps->trace->executions[peer.site], warps->execution->moment);
    if (!execution ||
        !warp_request(warps->facts, warps->trace, peer.site, execution, warps->first_item, request))
        return false;
    // One warp runs both sides of a branch only if its lanes part there.
    return !peer.is_alternative || !(request->active & warps->request.active);
}

double gain_from_peers(const Facts *facts, const Trace *trace, unsigned site, bool *still_wasteful)
{
    const Device *device = facts->launch->device;
    Peer peers[MAX_PEERS];
    unsigned peer_count = device->has_cache ? find_peers(facts->code, site, peers) : 0;
    *still_wasteful = true;
    if (peer_count == 0)
        return 1;

    Request requests[MAX_PEERS];
    double alone = 0;
    Cost shared = {0};
    const Execution *previous = NULL;
    for (Warps warps = warps_of(facts, trace, site); warps_next(&warps);
         previous = warps.execution) {
        if (warps.execution == previous) // one warp of each execution is enough to tell
            continue;
        size_t count = 0;
        for (unsigned p = 0; p < peer_count; p++)
            count += peer_request(&warps, peers[p], &requests[count]);
        alone += (double)bytes_asked_for(&warps.request, device->lanes);
        add_cost(&shared, device_shared_cost(device, &warps.request, requests, count), 1);
    }
    *still_wasteful = shared.bytes_used == alone || wastes_half(shared);
    return shared.bytes_used / alone;
}
