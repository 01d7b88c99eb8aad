// A site's recorded executions, one warp at a time.
#pragma once

#include "sim/trace.h"

typedef struct {
    const Facts *facts;
    const Trace *trace;
    unsigned site;
    bool skips_probes;
    unsigned next_execution, next_item;
    // After warps_next.
    const Execution *execution;
    unsigned first_item;
    Request request;
} Warps;

// Probes count only for a site that nothing else reached.
Warps warps_of(const Facts *facts, const Trace *trace, unsigned site);

// Goes to the next warp that has an active lane.
bool warps_next(Warps *warps);

// False if no lane of the warp that starts at `first_item` is active.
bool warp_request(const Facts *facts, const Trace *trace, unsigned site, const Execution *execution,
                  unsigned first_item, Request *request);

// Whether the site was reached, and all its addresses could be told.
bool is_traced(const Trace *trace, unsigned site);

int64_t lowest_address(const Request *request);
Request shifted_request(const Request *request, int64_t by);

// Whether `b` has the lanes of `a`, with all addresses moved by one distance, and that distance.
bool is_moved_copy(const Request *a, const Request *b, unsigned lanes);
int64_t distance_between(const Request *a, const Request *b);

CostModel *cost_model(const Code *code, const Site *site);
