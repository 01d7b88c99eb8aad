// From a trace to the pattern and the cost of each site.
#pragma once

#include "analysis/simulate.h"

typedef struct {
    bool is_known; // the site was reached, and all its addresses could be told
    Pattern pattern;
    int64_t step; // in bytes, if strided; 0 if it differs between executions
    // Means over the warps that take part.
    double lanes;
    Cost cost;
} Measurement;

Measurement measure_site(const Facts *facts, const Trace *trace, unsigned site);

// The mean cost when the bytes that the site's peers take from its segments count as used.
Cost measure_with_peers(const Facts *facts, const Trace *trace, unsigned site);

// Whether two sites do the same to one object in one stretch of code: in the same iteration of the
// same loop, with no barrier between.
bool are_peers(const Code *code, const Site *a, const Site *b);
