// Work-items wait in blocks, and the earliest block with any runs next, so those that part at a
// branch are together again where its sides meet. Where a condition is not known, they go both
// ways. A long loop is cut short.
#include "sim/lockstep.h"

#include "ir/evaluate.h"
#include "sim/counters.h"

#include <math.h>

typedef struct {
    LaneSet waiting;
    bool is_probe;
    bool has_run;
    const Value *phis, *ops; // those that matter
    unsigned phi_count, op_count;
} BlockState;

typedef struct {
    unsigned iterations; // in this group, over all entries
    unsigned overdue;    // in this entry, since the limit was reached
    int64_t skipped;     // after each one that is run
} LoopState;

struct Lockstep {
    const Facts *facts;
    Observer *observer;
    void *context;
    Machine *machine;
    BlockState *blocks;
    Value *chosen; // holds their phis and ops
    LoopState *loops;
    bool *is_sampled; // by loop: a pattern changes in it, so its iterations are spread out
    unsigned next_block;
    bool is_cut_short;
};

static void set_phis(Lockstep *run, const Edge *edge, const LaneSet *lanes, bool is_back_edge)
{
    Machine *machine = run->machine;
    const BlockState *target = &run->blocks[edge->target];
    unsigned count = target->phi_count;
    // Round a loop, one phi may be the input of another.
    g_autofree Register *copies = is_back_edge ? g_new0(Register, count) : NULL;
    for (int pass = !is_back_edge; pass < 2; pass++) {
        for (unsigned i = 0; i < count; i++) {
            Value phi = target->phis[i];
            const Register *input =
                &machine->registers[op_of(run->facts->code, phi)->inputs[edge->input]];
            if (pass == 0)
                machine_copy(machine, &copies[i], input);
            else if (lanes_any(&target->waiting))
                machine_merge(machine, &machine->registers[phi], copies ? &copies[i] : input, lanes,
                              &target->waiting);
            else
                machine_copy(machine, &machine->registers[phi], copies ? &copies[i] : input);
        }
    }
    for (unsigned i = 0; copies && i < count; i++)
        g_free(copies[i].lanes);
}

static bool has_run_enough(const Lockstep *run, const Loop *loop)
{
    return run->machine->work > TYPICAL_RUN_BUDGET / 2 ||
           run->loops[loop->index].iterations + 1 >= TYPICAL_ITERATIONS;
}

// False if the loop has gone on too long for the work-items to go round again.
static bool count_iteration(Lockstep *run, unsigned from, unsigned header)
{
    const Loop *loop = run->facts->code->blocks[header].loop;
    if (!loop || loop->header != header)
        return true;
    LoopState *state = &run->loops[loop->index];
    if (from < header)
        *state = (LoopState){.iterations = state->iterations};
    else if (has_run_enough(run, loop))
        state->overdue++;
    state->iterations++;
    run->is_cut_short |= state->overdue > 0;
    return state->overdue <= MAX_OVERDUE_ITERATIONS;
}

// An even number, so that odd and even iterations still take turns.
static int64_t iterations_to_skip(const Lockstep *run, const Loop *loop, const LaneSet *lanes)
{
    Countdown countdowns[MAX_COUNTDOWNS];
    unsigned count = find_countdowns(run->facts, loop, countdowns);
    double trips = trips_left(run->machine, countdowns, count, lanes_first(lanes));
    return trips > TYPICAL_ITERATIONS
               ? 2 * (int64_t)ceil(fmin(trips, 0x1p40) / TYPICAL_ITERATIONS / 2 - 0.5)
               : 0;
}

static void spread_iterations(Lockstep *run, unsigned from, unsigned header, const LaneSet *lanes)
{
    const Loop *loop = run->facts->code->blocks[header].loop;
    if (!loop || loop->header != header || !run->is_sampled[loop->index])
        return;
    LoopState *state = &run->loops[loop->index];
    if (from < header)
        state->skipped = iterations_to_skip(run, loop, lanes);
    else
        skip_iterations(run->machine, loop, state->skipped);
    run->is_cut_short |= state->skipped > 0;
}

static void send(Lockstep *run, unsigned from, const Edge *edge, const LaneSet *lanes,
                 bool is_probe)
{
    BlockState *target = &run->blocks[edge->target];
    bool is_occupied = lanes_any(&target->waiting);
    if ((is_probe && is_occupied) || !count_iteration(run, from, edge->target))
        return;
    if (is_occupied && target->is_probe)
        target->waiting = (LaneSet){0};
    set_phis(run, edge, lanes, edge->target <= from);
    spread_iterations(run, from, edge->target, lanes);
    for (size_t w = 0; w < G_N_ELEMENTS(lanes->words); w++)
        target->waiting.words[w] |= lanes->words[w];
    target->is_probe = is_probe;
    run->next_block = MIN(run->next_block, edge->target);
}

static LaneSet lanes_taking(const Lockstep *run, Value condition, const LaneSet *active)
{
    const Facts *facts = run->facts;
    const Register *truth = &run->machine->registers[condition];
    if (!condition || !truth->differs ||
        (facts->uniformity[condition] & VARIES_BY_GUESS && is_bounds_test(facts, condition)))
        return !condition || register_at(truth, lanes_first(active)) ? *active : (LaneSet){0};
    LaneSet taking = {0};
    for (size_t w = 0; w < G_N_ELEMENTS(taking.words); w++) {
        uint64_t word = 0;
        for (uint64_t rest = active->words[w]; rest; rest &= rest - 1)
            word |= truth->lanes[w * 64 + (size_t)__builtin_ctzll(rest)] ? rest & -rest : 0;
        taking.words[w] = word;
    }
    return taking;
}

// Only one work-item can pass a test like `id == n`.
static LaneSet lanes_for_probe(const Facts *facts, Value condition, const LaneSet *active)
{
    Opcode opcode = op_of(facts->code, condition)->opcode;
    bool lets_many_pass =
        is_inequality(opcode) || opcode == OP_NE || opcode == OP_FLT || opcode == OP_FLE;
    if (lets_many_pass || !(facts->uniformity[condition] & VARIES_BY_ID_0 << facts->lane_dimension))
        return *active;
    LaneSet one = {0};
    lanes_add(&one, lanes_first(active));
    return one;
}

static void branch(Lockstep *run, unsigned index, const LaneSet *active, bool is_probe)
{
    const Code *code = run->facts->code;
    const Block *block = &code->blocks[index];
    bool must_leave =
        block->loop && block->loop->test == index && run->loops[block->loop->index].overdue > 0;
    for (const Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
        LaneSet lanes = lanes_taking(run, edge->condition, active);
        if (must_leave)
            lanes = loop_contains(block->loop, edge->target) ? (LaneSet){0} : *active;
        if (lanes_any(&lanes)) {
            send(run, index, edge, &lanes, is_probe);
        } else if (!run->blocks[edge->target].has_run &&
                   op_of(code, edge->condition)->opcode != OP_CONSTANT) {
            lanes = lanes_for_probe(run->facts, edge->condition, active);
            send(run, index, edge, &lanes, true);
        }
    }
}

static void run_block(Lockstep *run, unsigned index)
{
    const Loop *loop = run->facts->code->blocks[index].loop;
    BlockState *state = &run->blocks[index];
    LaneSet active = state->waiting;
    state->waiting = (LaneSet){0};
    state->has_run = true;
    Step step = {.machine = run->machine,
                 .active = &active,
                 .is_probe = state->is_probe,
                 .is_cut_short = run->is_cut_short,
                 .iteration = loop ? run->loops[loop->index].iterations : 0};
    for (unsigned i = 0; i < state->op_count; i++) {
        Value value = state->ops[i];
        step.op = op_of(run->facts->code, value);
        if (step.op->opcode == OP_ACCESS || step.op->opcode == OP_EVENT)
            run->observer(run->context, &step);
        else
            machine_run(run->machine, value, &active);
    }
    run->machine->work += 16;
    branch(run, index, &active, state->is_probe);
}

bool lockstep_run(Lockstep *run, const uint64_t group[3])
{
    const Code *code = run->facts->code;
    machine_start_group(run->machine, group);
    memset(run->loops, 0, code->loop_count * sizeof(LoopState));
    for (unsigned b = 0; b < code->block_count; b++)
        run->blocks[b].waiting = (LaneSet){0};
    for (unsigned lane = 0; lane < run->machine->lane_count; lane++)
        lanes_add(&run->blocks[0].waiting, lane);

    run->next_block = 0;
    run->is_cut_short = false;
    while (run->next_block < code->block_count && run->machine->work < TYPICAL_RUN_BUDGET) {
        unsigned index = run->next_block++;
        if (lanes_any(&run->blocks[index].waiting))
            run_block(run, index);
    }
    return !run->is_cut_short && run->next_block == code->block_count;
}

static bool pattern_changes_in(const Facts *facts, const Site *site, const Loop *loop)
{
    const Polynomial *stride = lane_stride(facts, site);
    if (!stride)
        return loop_contains(loop, op_of(facts->code, site->address)->block);
    FOR_EACH_TERM (term, stride)
        FOR_EACH_ATOM (atom, term)
            if (loop_contains(loop, op_of(facts->code, *atom)->block))
                return true;
    return false;
}

// Only a loop of known length, whose counters are all that addresses take from earlier iterations.
static bool can_skip_iterations(const Facts *facts, const Loop *loop, const bool *matters)
{
    const GArray *ops = facts->code->blocks[loop->header].ops;
    for (unsigned i = 0; i < ops->len; i++) {
        Value value = g_array_index(ops, Value, i);
        if (matters[value] && is_loop_phi(facts->code, value) && !loop_step(facts, value))
            return false;
    }
    return !(facts->loop_exits[loop->index] &
             (VARIES_BY_GUESS | VARIES_BY_DATA | VARIES_BY_OPAQUE));
}

static void choose_sampled_loops(Lockstep *run, const bool *matters)
{
    const Code *code = run->facts->code;
    for (unsigned s = 0; s < code->sites->len; s++) {
        const Site *site = site_of(code, s);
        for (const Loop *loop = code->blocks[site->block].loop; loop && matters[site->op];
             loop = loop->parent)
            if (!run->is_sampled[loop->index] && pattern_changes_in(run->facts, site, loop))
                run->is_sampled[loop->index] = can_skip_iterations(run->facts, loop, matters);
    }
}

static void choose_ops(Lockstep *run, const bool *observed)
{
    const Facts *facts = run->facts;
    const Code *code = facts->code;
    g_autofree bool *matters = g_memdup2(observed, code->ops->len * sizeof(bool));
    for (unsigned b = 0; b < code->block_count; b++)
        for (unsigned e = 0; e < code->blocks[b].edge_count; e++)
            matters[code->blocks[b].edges[e].condition] = true;
    mark_inputs(facts, matters, is_beyond_simulation);
    choose_sampled_loops(run, matters);

    Value *next_phi = run->chosen = g_new(Value, 2 * (size_t)code->ops->len);
    Value *next_op = next_phi + code->ops->len;
    for (unsigned b = 0; b < code->block_count; b++) {
        BlockState *state = &run->blocks[b];
        state->phis = next_phi;
        state->ops = next_op;
        for (unsigned i = 0; i < code->blocks[b].ops->len; i++) {
            Value value = g_array_index(code->blocks[b].ops, Value, i);
            if (!matters[value])
                continue;
            if (op_of(code, value)->opcode == OP_PHI && !is_beyond_simulation(facts, value))
                *next_phi++ = value;
            else
                *next_op++ = value;
        }
        state->phi_count = (unsigned)(next_phi - state->phis);
        state->op_count = (unsigned)(next_op - state->ops);
    }
}

Lockstep *lockstep_new(const Facts *facts, const Scenario *scenario, const bool *observed,
                       Observer *observer, void *context)
{
    Lockstep *run = g_new(Lockstep, 1);
    *run = (Lockstep){.facts = facts,

                      .observer = observer,
                      .context = context,
                      .machine = machine_new(facts, scenario),
                      .blocks = g_new0(BlockState, facts->code->block_count),
                      .is_sampled = g_new0(bool, facts->code->loop_count + 1),
                      .loops = g_new0(LoopState, facts->code->loop_count + 1)};
    choose_ops(run, observed);
    return run;
}

void lockstep_free(Lockstep *run)
{
    g_free(run->chosen);
    machine_free(run->machine);
    g_free(run->blocks);
    g_free(run->loops);
    g_free(run->is_sampled);
    g_free(run);
}
