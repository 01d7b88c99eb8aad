// Plausible launches to simulate: a shape, and a sample for each value that the host chooses.
#pragma once

#include "analysis/facts.h"

enum { MAX_SCENARIOS = 3 };

typedef struct {
    unsigned local_size[3];
    uint64_t global_size[3];
    const int64_t *samples; // by value
} Scenario;

// The likeliest comes first; its sizes are round, so that rows start on segment boundaries.
unsigned plan_scenarios(const Facts *facts, Scenario scenarios[MAX_SCENARIOS]);

// The parts of the above.
unsigned plausible_shapes(const Facts *facts, unsigned shapes[MAX_SCENARIOS][3]);
// A bit for each dimension in which a group is evidently one work-item wide: local memory is
// indexed by the other ids, and never by this one.
unsigned flat_dimensions(const Facts *facts);

// The most that the __local arrays allow in each dimension, or UINT_MAX.
void find_shape_limits(const Facts *facts, unsigned limits[3]);
const int64_t *choose_samples(const Facts *facts, bool is_round);
