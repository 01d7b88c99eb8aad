#include "sim/trace.h"

#include "ir/evaluate.h"
#include "sim/lockstep.h"

#include <string.h>

typedef struct {
    Trace *trace;
    unsigned *records; // by site, in this group
    uint64_t group;
} Recorder;

// Those that wild samples produced are brought where sums of them cannot overflow. True if any is
// unknown.
VECTORIZED static bool take_addresses(const Register *from, unsigned count, int64_t *restrict to)
{
    if (!from->differs) {
        for (unsigned lane = 0; lane < count; lane++)
            to[lane] = sign_extended((uint64_t)from->scalar, ADDRESS_BITS);
        return from->scalar == UNKNOWN_NUMBER;
    }
    const int64_t *lanes = from->lanes;
    int64_t unknown_count = 0;
    for (unsigned lane = 0; lane < count; lane++) {
        to[lane] = sign_extended((uint64_t)lanes[lane], ADDRESS_BITS);
        unknown_count += lanes[lane] == UNKNOWN_NUMBER;
    }
    return unknown_count > 0;
}

static void record(void *context, const Step *step)
{
    Recorder *recorder = context;
    Trace *trace = recorder->trace;
    if (recorder->records[step->op->number]++ >= TYPICAL_ITERATIONS)
        return;
    const Register *address = &step->machine->registers[step->op->operands[0]];
    int64_t addresses[MAX_GROUP_SIZE];
    if (take_addresses(address, trace->lane_count, addresses))
        FOR_EACH_LANE (lane, step->active)
            trace->has_unknown[step->op->number] |= register_at(address, lane) == UNKNOWN_NUMBER;
    step->machine->work += trace->lane_count;
    Execution execution = {
        recorder->group << 32 | step->iteration, step->is_probe, *step->active,
        arena_copy(trace->arena, addresses, trace->lane_count, sizeof *addresses)};
    g_array_append_val(trace->executions[step->op->number], execution);
}

Trace *simulate(const Facts *facts, const Scenario *scenario, const bool *wanted,
                unsigned group_count)
{
    const Code *code = facts->code;
    Trace *trace = g_new(Trace, 1);
    *trace =
        (Trace){.arena = arena_new(),
                .scenario = scenario,
                .lane_count = simulated_items(scenario),
                .site_count = code->sites->len,
                .tried_paddings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    trace->executions = ARENA_NEW(trace->arena, GArray *, trace->site_count);
    trace->has_unknown = ARENA_NEW(trace->arena, bool, trace->site_count);
    g_autofree bool *observed = g_new0(bool, code->ops->len);
    for (unsigned s = 0; s < trace->site_count; s++) {
        trace->executions[s] = g_array_new(false, false, sizeof(Execution));
        observed[site_of(code, s)->op] = wanted[s];
    }

    Recorder recorder = {trace, ARENA_NEW(trace->arena, unsigned, trace->site_count), 0};
    g_autoptr(Lockstep) run = lockstep_new(facts, scenario, observed, record, &recorder);
    // A group inside the launch, the one at its corner, and then others spread over it.
    static const unsigned positions[] = {1, 0, 2, 7, 12, 21, 27, 30};
    for (; recorder.group < MIN(group_count, G_N_ELEMENTS(positions)); recorder.group++) {
        uint64_t group[3];
        for (int d = 0; d < 3; d++)
            group[d] = positions[recorder.group] %
                       MAX(scenario->global_size[d] / scenario->local_size[d], 1);
        memset(recorder.records, 0, trace->site_count * sizeof(unsigned));
        trace->is_cut_short |= !lockstep_run(run, group);
    }
    return trace;
}

void trace_free(Trace *trace)
{
    for (unsigned s = 0; s < trace->site_count; s++)
        g_array_unref(trace->executions[s]);
    g_hash_table_unref(trace->tried_paddings);
    arena_free(trace->arena);
    g_free(trace);
}
