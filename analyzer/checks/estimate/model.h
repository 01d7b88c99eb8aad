// What the passes of the estimate share.
#pragma once

#include "checks/estimate/footprints.h"

typedef struct {
    Work work;
    float count;    // of such operations for each run of its block; a part if it is shared or fused
    unsigned block; // in which compiled code would compute it
    unsigned site;  // plus one, that loads it
    bool is_live;
    bool is_spilled; // a load or store of a private array that cannot stay in registers
} Operation;

typedef struct {
    bool is_unrolled;      // in full
    bool has_literal_step; // so that the compiler can count its trips, and unroll it in part
    bool has_barrier;
    bool has_divergent_limit; // as in a loop over a triangle
    bool has_loaded_exit;     // no load can be made before the last iteration's is tested
} LoopForm;

typedef struct {
    double runs;     // by the warps of a group, once the compiler has removed repeats
    bool is_in_loop; // it is made in every iteration
    double passes;
    // The parts of its requests that miss the first cache, and of those that miss the second.
    double first_misses, second_misses;
} SiteTraffic;

typedef struct {
    const Facts *facts;
    const Kernel *kernel;
    const Timings *timings;
    const unsigned *sizes; // by site
    Sample sample;
    const Linear *linear;  // by value
    Operation *operations; // by value
    GArray **schedule;     // by block: the live values that are computed there
    LoopForm *loops;
    SiteTraffic *traffic;                  // by site
    double resident_groups;                // on one core
    uint64_t local_bytes, private_bytes;   // of a group, and of a work-item's arrays
    double touched_bytes, bytes_in_flight; // by the launch, and by the groups that run at one time
} Model;

// The microseconds for which a core is busy, if each of its groups takes `cycles`.
double core_time(const Model *model, double cycles);

// The groups that one core holds at a time in this launch.
double groups_on_core(const Model *model);

// operations.c
bool *find_live_values(const Facts *facts);
void find_loop_forms(Model *model);
void find_operations(Model *model, const bool *is_live);
Demand operation_demand(const Model *model, Value value);
double operation_latency(const Model *model, Value value); // in cycles
// Its demand if its doubles were floats.
Demand single_precision_demand(const Model *model, Value value);

// repeats.c
bool may_overlap(const Model *model, const Site *a, const Site *b);
void count_site_runs(Model *model, const bool *is_live);

// memory.c
void find_working_sets(Model *model);
// Also sets the site's misses. If `is_dense`, its bytes lie side by side instead.
Demand site_demand(Model *model, unsigned index, bool is_dense);

// latency.c
// In microseconds. If `waits` is given, it gets each value's part in that, in no particular unit.
double waiting_time(const Model *model, double *waits);

// occupancy.c
void find_residency(Model *model);
bool may_have_low_occupancy(const Facts *facts); // whatever the rest of the model would say
Occupancy judge_occupancy(const Model *model, const Demand *demand);
