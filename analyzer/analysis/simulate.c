// Work-items wait in blocks, and the earliest block with any runs next, so those that part at a
// branch are together again where its sides meet.
//
// The aim is a typical run of every site, whatever the samples. So where a condition is not known,
// work-items go both ways; a guessed bounds test keeps the group whole; a block that nobody enters
// gets a probe, which gives way to real work-items; and a long loop is cut short.
#include "analysis/simulate.h"

#include "analysis/evaluate.h"
#include "analysis/machine.h"

enum { MAX_ITERATIONS = 32, MAX_OVERDUE = 3, WORK_BUDGET = 8 << 20 };

typedef struct {
    LaneSet waiting;
    bool is_probe;
    bool has_run;
    GArray *phis, *ops; // those that matter
} BlockState;

typedef struct {
    unsigned iterations; // in this group, over all entries
    unsigned overdue;    // in this entry, since the limit was reached
} LoopState;

typedef struct {
    const Facts *facts;
    Machine *machine;
    Trace *trace;
    BlockState *blocks;
    LoopState *loops;
    unsigned *records; // by site, in this group
    unsigned groups_run;
    unsigned next_block;
} Simulation;

static void record(Simulation *simulation, const Op *access, const LaneSet *active, bool is_probe)
{
    if (simulation->records[access->number]++ >= MAX_ITERATIONS)
        return;
    Trace *trace = simulation->trace;
    const Register *address = &simulation->machine->registers[access->operands[0]];
    int64_t *addresses = ARENA_NEW(trace->arena, int64_t, trace->lane_count);
    for (unsigned lane = 0; lane < trace->lane_count; lane++)
        addresses[lane] = register_at(address, lane);
    simulation->machine->work += trace->lane_count;

    const Loop *loop = simulation->facts->code->blocks[access->block].loop;
    uint64_t moment = (uint64_t)simulation->groups_run << 32 |
                      (loop ? simulation->loops[loop->index].iterations : 0);
    Execution execution = {moment, is_probe, *active, addresses};
    g_array_append_val(trace->executions[access->number], execution);
}

static void set_phis(Simulation *simulation, const Edge *edge, const LaneSet *lanes,
                     bool is_back_edge)
{
    Machine *machine = simulation->machine;
    const BlockState *target = &simulation->blocks[edge->target];
    unsigned count = target->phis->len;
    // Round a loop, one phi may be the input of another.
    g_autofree Register *copies = is_back_edge ? g_new0(Register, count) : NULL;
    for (int pass = !is_back_edge; pass < 2; pass++) {
        for (unsigned i = 0; i < count; i++) {
            Value phi = g_array_index(target->phis, Value, i);
            const Register *input =
                &machine->registers[op_of(simulation->facts->code, phi)->inputs[edge->input]];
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

// False if the loop has gone on too long for the work-items to go round again.
static bool count_iteration(Simulation *simulation, unsigned from, unsigned header)
{
    const Loop *loop = simulation->facts->code->blocks[header].loop;
    if (!loop || loop->header != header)
        return true;
    LoopState *state = &simulation->loops[loop->index];
    if (from < header)
        state->overdue = 0;
    else if (state->iterations + 1 >= MAX_ITERATIONS || simulation->machine->work > WORK_BUDGET / 2)
        state->overdue++;
    state->iterations++;
    simulation->trace->is_cut_short |= state->overdue > 0;
    return state->overdue <= MAX_OVERDUE;
}

static void send(Simulation *simulation, unsigned from, const Edge *edge, const LaneSet *lanes,
                 bool is_probe)
{
    BlockState *target = &simulation->blocks[edge->target];
    bool is_occupied = lanes_any(&target->waiting);
    if ((is_probe && is_occupied) || !count_iteration(simulation, from, edge->target))
        return;
    if (is_occupied && target->is_probe)
        target->waiting = (LaneSet){0};
    set_phis(simulation, edge, lanes, edge->target <= from);
    for (size_t w = 0; w < G_N_ELEMENTS(lanes->words); w++)
        target->waiting.words[w] |= lanes->words[w];
    target->is_probe = is_probe;
    simulation->next_block = MIN(simulation->next_block, edge->target);
}

static LaneSet lanes_taking(const Simulation *simulation, Value condition, const LaneSet *active)
{
    const Facts *facts = simulation->facts;
    const Register *truth = &simulation->machine->registers[condition];
    if (!condition || !truth->differs ||
        (facts->dependence[condition] & ON_GUESS && is_bounds_test(facts, condition)))
        return !condition || register_at(truth, lanes_next(active, 0)) ? *active : (LaneSet){0};
    LaneSet taking = {0};
    for (unsigned lane = 0; lane < simulation->machine->lane_count; lane++)
        taking.words[lane / 64] |= (uint64_t)(truth->lanes[lane] != 0) << lane % 64;
    for (size_t w = 0; w < G_N_ELEMENTS(taking.words); w++)
        taking.words[w] &= active->words[w];
    return taking;
}

// Only one work-item can pass a test like `id == n`.
static LaneSet lanes_for_probe(const Facts *facts, Value condition, const LaneSet *active)
{
    Opcode opcode = op_of(facts->code, condition)->opcode;
    bool lets_many_pass =
        is_inequality(opcode) || opcode == OP_NE || opcode == OP_FLT || opcode == OP_FLE;
    if (lets_many_pass || !(facts->dependence[condition] & ON_ID_0 << facts->lane_dimension))
        return *active;
    LaneSet one = {0};
    lanes_add(&one, lanes_next(active, 0));
    return one;
}

static void branch(Simulation *simulation, unsigned index, const LaneSet *active, bool is_probe)
{
    const Code *code = simulation->facts->code;
    const Block *block = &code->blocks[index];
    bool must_leave = block->loop && block->loop->test == index &&
                      simulation->loops[block->loop->index].overdue > 0;
    for (const Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
        LaneSet lanes = lanes_taking(simulation, edge->condition, active);
        if (must_leave)
            lanes = loop_contains(block->loop, edge->target) ? (LaneSet){0} : *active;
        if (lanes_any(&lanes)) {
            send(simulation, index, edge, &lanes, is_probe);
        } else if (!simulation->blocks[edge->target].has_run &&
                   op_of(code, edge->condition)->opcode != OP_CONSTANT) {
            lanes = lanes_for_probe(simulation->facts, edge->condition, active);
            send(simulation, index, edge, &lanes, true);
        }
    }
}

static void run_block(Simulation *simulation, unsigned index)
{
    BlockState *state = &simulation->blocks[index];
    LaneSet active = state->waiting;
    state->waiting = (LaneSet){0};
    state->has_run = true;
    for (unsigned i = 0; i < state->ops->len; i++) {
        Value value = g_array_index(state->ops, Value, i);
        const Op *op = op_of(simulation->facts->code, value);
        if (op->opcode == OP_ACCESS)
            record(simulation, op, &active, state->is_probe);
        else
            machine_run(simulation->machine, value, &active);
    }
    simulation->machine->work += 16;
    branch(simulation, index, &active, state->is_probe);
}

static void run_group(Simulation *simulation, const uint64_t group[3])
{
    const Code *code = simulation->facts->code;
    machine_start_group(simulation->machine, group);
    memset(simulation->loops, 0, code->loop_count * sizeof(LoopState));
    memset(simulation->records, 0, code->sites->len * sizeof(unsigned));
    for (unsigned b = 0; b < code->block_count; b++)
        simulation->blocks[b].waiting = (LaneSet){0};
    for (unsigned lane = 0; lane < simulation->machine->lane_count; lane++)
        lanes_add(&simulation->blocks[0].waiting, lane);

    simulation->next_block = 0;
    while (simulation->next_block < code->block_count && simulation->machine->work < WORK_BUDGET) {
        unsigned index = simulation->next_block++;
        if (lanes_any(&simulation->blocks[index].waiting))
            run_block(simulation, index);
    }
    simulation->groups_run++;
}

static void choose_ops(Simulation *simulation, const bool *wanted)
{
    const Facts *facts = simulation->facts;
    const Code *code = facts->code;
    g_autofree bool *matters = g_new0(bool, code->ops->len);
    for (Value value = 1; value < code->ops->len; value++)
        matters[value] =
            op_of(code, value)->opcode == OP_ACCESS && wanted[op_of(code, value)->number];
    for (unsigned b = 0; b < code->block_count; b++)
        for (unsigned e = 0; e < code->blocks[b].edge_count; e++)
            matters[code->blocks[b].edges[e].condition] = true;
    mark_inputs(facts, matters, is_beyond_simulation);

    for (unsigned b = 0; b < code->block_count; b++) {
        BlockState *state = &simulation->blocks[b];
        state->phis = g_array_new(false, false, sizeof(Value));
        state->ops = g_array_new(false, false, sizeof(Value));
        for (unsigned i = 0; i < code->blocks[b].ops->len; i++) {
            Value value = g_array_index(code->blocks[b].ops, Value, i);
            bool is_phi =
                op_of(code, value)->opcode == OP_PHI && !is_beyond_simulation(facts, value);
            if (matters[value])
                g_array_append_val(is_phi ? state->phis : state->ops, value);
        }
    }
}

Trace *simulate(const Facts *facts, const Scenario *scenario, const bool *wanted,
                unsigned group_count)
{
    const Code *code = facts->code;
    g_autoptr(Machine) machine = machine_new(facts, scenario);
    Trace *trace = g_new0(Trace, 1);
    *trace = (Trace){.arena = arena_new(),
                     .scenario = scenario,
                     .lane_count = machine->lane_count,
                     .site_count = code->sites->len};
    trace->executions = ARENA_NEW(trace->arena, GArray *, trace->site_count);
    for (unsigned s = 0; s < trace->site_count; s++)
        trace->executions[s] = g_array_new(false, false, sizeof(Execution));

    Simulation simulation = {.facts = facts,
                             .machine = machine,
                             .trace = trace,
                             .blocks = ARENA_NEW(trace->arena, BlockState, code->block_count),
                             .loops = ARENA_NEW(trace->arena, LoopState, code->loop_count),
                             .records = ARENA_NEW(trace->arena, unsigned, trace->site_count)};
    choose_ops(&simulation, wanted);
    // A group inside the launch, the one at its corner, and then others spread over it.
    static const unsigned positions[] = {1, 0, 2, 7, 12, 21, 27, 30};
    for (unsigned g = 0; g < MIN(group_count, G_N_ELEMENTS(positions)); g++) {
        uint64_t group[3];
        for (int d = 0; d < 3; d++)
            group[d] = positions[g] % MAX(scenario->global_size[d] / scenario->local_size[d], 1);
        run_group(&simulation, group);
    }
    for (unsigned b = 0; b < code->block_count; b++) {
        g_array_unref(simulation.blocks[b].phis);
        g_array_unref(simulation.blocks[b].ops);
    }
    return trace;
}

void trace_free(Trace *trace)
{
    for (unsigned s = 0; s < trace->site_count; s++)
        g_array_unref(trace->executions[s]);
    arena_free(trace->arena);
    g_free(trace);
}
