#include "analysis/peers.h"

#include "analysis/measure.h"

// Of more peers than this, those nearest in the code count.
enum { MAX_PEERS = 128 };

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

// The blocks that lie on a path with `block`, leaving out back edges.
static bool *blocks_in_line(const Code *code, unsigned block, Arena *arena)
{
    bool *in_line = ARENA_NEW(arena, bool, code->block_count);
    in_line[block] = true;
    for (unsigned b = block; b < code->block_count; b++)
        for (unsigned e = 0; in_line[b] && e < code->blocks[b].edge_count; e++)
            in_line[code->blocks[b].edges[e].target] |= code->blocks[b].edges[e].target > b;
    for (unsigned b = block + 1; b-- > 0;)
        for (unsigned p = 0; in_line[b] && p < code->blocks[b].predecessor_count; p++)
            in_line[code->blocks[b].predecessors[p]] |= code->blocks[b].predecessors[p] < b;
    return in_line;
}

static unsigned find_peers(const Code *code, unsigned site, Peer peers[MAX_PEERS])
{
    g_autoptr(Arena) scratch = arena_new();
    const bool *in_line = blocks_in_line(code, site_of(code, site)->block, scratch);
    unsigned count = 0;
    for (unsigned distance = 1; distance < code->sites->len && count + 1 < MAX_PEERS; distance++) {
        unsigned candidates[] = {site - distance, site + distance};
        for (int side = 0; side < 2; side++) {
            unsigned other = candidates[side];
            if (other < code->sites->len &&
                are_peers(code, site_of(code, site), site_of(code, other)))
                peers[count++] = (Peer){other, !in_line[site_of(code, other)->block]};
        }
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
    Cost alone = {0};
    Cost shared = {0};
    const Execution *previous = NULL;
    for (Warps warps = warps_of(facts, trace, site); warps_next(&warps);
         previous = warps.execution) {
        if (warps.execution == previous) // one warp of each execution is enough to tell
            continue;
        size_t count = 0;
        for (unsigned p = 0; p < peer_count; p++)
            count += peer_request(&warps, peers[p], &requests[count]);
        add_cost(&alone, device_shared_cost(device, &warps.request, requests, 0), 1);
        add_cost(&shared, device_shared_cost(device, &warps.request, requests, count), 1);
    }
    *still_wasteful = shared.bytes_used == alone.bytes_used || wastes_half(shared);
    return shared.bytes_used / alone.bytes_used;
}
