// Runs a few work-groups in lock step, and records the addresses that each site asks for.
#pragma once

#include "sim/lanes.h"
#include "sim/scenario.h"

// One run of a site by a whole work-group.
typedef struct {
    uint64_t moment; // alike for the sites of one loop in one iteration, and rising
    bool is_probe;   // no work-item came this way, so some were sent
    LaneSet active;
    const int64_t *addresses;
} Execution;

typedef struct {
    Arena *arena;
    const Scenario *scenario;
    unsigned lane_count;
    unsigned site_count;
    GArray **executions;        // by site
    bool *has_unknown;          // by site: the address of some active work-item could not be told
    bool is_cut_short;          // some loop had more iterations than were run
    GHashTable *tried_paddings; // by array and padding: whether it harms some site
} Trace;

// `wanted` tells, by site, which to record.
Trace *simulate(const Facts *facts, const Scenario *scenario, const bool *wanted,
                unsigned group_count);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)
