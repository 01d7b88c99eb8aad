// The search for faults in one kernel. It goes in four steps:
//
// 1. suspects.c lists the accesses, indices and barriers that the static facts cannot clear.
// 2. search.c replays a plausible launch (trial.c, shadow.c). For each suspect that this leaves
//    open it asks the solver for inputs, and replays those. What a replay shows is a *witness*.
// 3. refutation.c looks for a sensible launch that is free of the fault. If there is one, the
//    witness only shows what the kernel needs of its launch.
// 4. witness_hazards.c puts the witnesses into the model.
#pragma once

#include "checks/faults/race_doubts.h"
#include "sim/replay.h"
#include "solver/solver.h"

// Two sites that two work-items may bring to one address with no barrier between.
typedef struct {
    const Site *a, *b;
    bool between_groups;
    bool needs_pending_copy; // they can meet only while a copy goes on past a barrier or another
                             // copy
} SuspectPair;

// An access or a subscript that may leave its array, or be misaligned.
typedef struct {
    Value op, index;
    const Polynomial *form;
    bool checks_start, checks_end, checks_alignment;
    bool passes_guard_edge; // it is negative for the first work-item that a guard lets through
    bool checks_null;       // the index is a pointer
    int64_t most;           // the largest offset that fits
    Doubts end_doubts;
} SuspectIndex;

// What is looked for in an object.
typedef struct {
    unsigned granule; // the bytes that a cell of the shadow stands for
    bool for_races, for_unset_reads;
    Doubts unset_doubts; // from its stores
    bool is_filled_by_host_loop;
} Watch;

typedef struct {
    const Facts *facts;
    const Code *code;
    const ClosedForms *forms;
    const Control *control;
    Solver *solver;
    Cooperation cooperation;
    unsigned shape[3]; // the likeliest work-group
    bool is_one_group; // the kernel cannot be meant for more
    // The suspects.
    GArray *pairs, *indices;
    GArray *events; // const Event *: those that part of a group may miss
    Watch *watches; // by object
    bool has_pairs_in_global_memory;
    bool has_unset_finding; // already, so that what follows from it is no news
    // By value.
    bool *observed;
    unsigned *index_of;       // its place among the indices, plus one
    bool *is_relative;        // a symbol that addresses take at its value, as n in `a[n - 1 - i]`
    Value *unset_origins;     // the phi from which it may be unset; null if there is no such use
    bool *is_reached_by_ids;  // by block: the host and the data have no say in whether it runs
    bool *is_moot;            // a witness here would change nothing that is reported
    const Slice *slices[2];   // without the stored values, and with them
    unsigned queries, trials; // so far, for the present launch
    unsigned effort;          // of all queries and trials, in the units of MOST_EFFORT
} Inquiry;

// False if there are none.
bool find_suspects(Inquiry *inquiry);
void find_suspect_pairs(Inquiry *inquiry);
void find_suspect_indices(Inquiry *inquiry);
void find_suspect_values(Inquiry *inquiry);

// The uses of an unset value that count.
bool leaves_the_kernel(const Code *code, const Site *site);
bool decides_a_store(const Inquiry *inquiry, unsigned block);

// Whether the term counts the iterations of a loop that the host bounds, in steps that rest on no
// guess. Such a loop is meant to repeat, so its second iteration is taken at its value.
bool has_known_step(const Inquiry *inquiry, const Site *site, const Term *term);

// Whether no two work-items, of one group or of two, can touch one byte through the sites.
bool are_disjoint(const Inquiry *inquiry, const Site *a, const Site *b, bool between_groups);

// For a fault at one op, `b` is NO_VALUE.
static inline bool is_news(const Inquiry *inquiry, Value a, Value b)
{
    return !inquiry->is_moot[a] || (b && !inquiry->is_moot[b]);
}

// Where an access begins: for a copy, its first element.
static inline Value start_of(const Site *site)
{
    return site->copy.count ? site->copy.start : site->address;
}

typedef enum {
    ARGUMENTS_GENEROUS, // large and round, so that guards let everyone pass
    ARGUMENTS_ODD,      // likewise, but other values
    ARGUMENTS_SMALL,    // so that loops end by themselves
    ARGUMENTS_AS_GROUP, // all the width of the group
    ARGUMENTS_MODERATE, // small lengths, and limits that let a tiled loop go round again
    ARGUMENTS_WIDE,     // generous, in a launch with far more groups along its first dimension
    ARGUMENTS_TALL,     // or along the others
} ArgumentChoice;

void choose_shape(Inquiry *inquiry);

typedef struct {
    unsigned size[3];
} Shape;

// The other shapes that the host could choose, the likeliest first.
GArray *other_shapes(const Inquiry *inquiry);

// A small launch of that shape. False if the user's assumptions rule it out.
bool plan_launch(Inquiry *inquiry, const unsigned shape[3], ArgumentChoice choice, Inputs *inputs);
