// One work-item's way through a slice.
#include "ir/evaluate.h"
#include "sim/machine.h"
#include "sim/replay_state.h"

#include <math.h>

int64_t item_value(const Slice *slice, const WorkItem *item, Value value)
{
    return slice->registers[value] ? item->registers[slice->registers[value]] : UNKNOWN_NUMBER;
}

bool item_has_unset(const Slice *slice, const WorkItem *item, Value value)
{
    return item->origins[slice->registers[value]] & FROM_UNSET &&
           item_value(slice, item, value) == UNKNOWN_NUMBER;
}

int64_t item_atom(const Slice *slice, const WorkItem *item, Value atom)
{
    const Loop *loop = counted_loop(slice->forms->facts->code, atom);
    return loop ? item->iterations[loop->index] : item_value(slice, item, atom);
}

double term_offset(const Slice *slice, const WorkItem *item, const Term *term)
{
    double product = (double)term->coefficient;
    FOR_EACH_ATOM (atom, term) {
        int64_t number = item_atom(slice, item, *atom);
        bool is_object = opcode_of_atom(slice->forms->facts->code, *atom) == OP_OBJECT;
        product *= is_object ? 0 : number == UNKNOWN_NUMBER ? NAN : (double)number;
    }
    return product;
}

double item_offset(const Slice *slice, const WorkItem *item, const Polynomial *form)
{
    double sum = 0;
    FOR_EACH_TERM (term, form)
        sum += term_offset(slice, item, term);
    return sum;
}

uint64_t iteration_key(const Code *code, const WorkItem *item, unsigned block)
{
    uint64_t key = 0;
    for (const Loop *loop = code->blocks[block].loop; loop; loop = loop->parent)
        key = scrambled(key + item->iterations[loop->index]);
    return key;
}

static int64_t launch_value(const Replay *replay, const WorkItem *item, const Op *op)
{
    const Inputs *inputs = replay->inputs;
    unsigned d = (unsigned)op->number;
    unsigned lanes = replay->slice->forms->facts->launch->sub_group_size;
    switch (op->opcode) {
    case OP_OBJECT:
        return (op->number + 1) << OBJECT_SHIFT;
    case OP_LOCAL_ID:
        return local_id_of(inputs->local_size, item->item, d);
    case OP_GROUP_ID:
        return (int64_t)inputs->groups[item->group][d];
    case OP_LOCAL_SIZE:
        return inputs->local_size[d];
    case OP_GROUP_COUNT:
        return (int64_t)groups_in_launch(inputs, d);
    case OP_GLOBAL_SIZE:
        return (int64_t)inputs->global_size[d];
    case OP_LANE_ID:
        return item->item % lanes;
    case OP_WARP_ID:
        return item->item / lanes;
    default:
        return UNKNOWN_NUMBER;
    }
}

// For a computable op with an operand that is unset.
static bool stays_unset(const Instruction *instruction, const int64_t *registers,
                        const uint8_t *origins)
{
    const unsigned *in = instruction->operands;
    int64_t choice = registers[in[0]];
    if (instruction->op->opcode != OP_SELECT)
        return passes_on_unset(instruction->op->opcode);
    return origins[in[choice == UNKNOWN_NUMBER ? 0 : choice ? 1 : 2]] & FROM_UNSET;
}

// Runs instructions for as long as they only compute, which most do, and returns the next.
static const Instruction *run_arithmetic(const WorkItem *item, const Instruction *next,
                                         const Instruction *end)
{
    int64_t *restrict registers = item->registers;
    uint8_t *restrict origins = item->origins;
    for (; next < end; next++) {
        const Op *op = next->op;
        const unsigned *in = next->operands;
        int64_t a = registers[in[0]];
        int64_t b = registers[in[1]];
        uint8_t origin = origins[in[0]] | origins[in[1]] | origins[in[2]];
        // The commonest opcodes are spared the checks that only others need.
        if (op->opcode == OP_CONSTANT)
            registers[next->result] = op->number;
        else if (op->opcode == OP_ADD)
            registers[next->result] = evaluate(OP_ADD, op, a, b, 0);
        else if (op->opcode == OP_MUL)
            registers[next->result] = evaluate(OP_MUL, op, a, b, 0);
        else if (is_computable(op->opcode))
            registers[next->result] = evaluate(op->opcode, op, a, b, registers[in[2]]);
        else
            break;
        if (origin & FROM_UNSET && !stays_unset(next, registers, origins))
            origin &= ~FROM_UNSET;
        origins[next->result] = origin;
    }
    return next;
}

static void run_instruction(Replay *replay, WorkItem *item, const Instruction *instruction)
{
    const Op *op = instruction->op;
    int64_t *registers = item->registers;
    uint8_t *origins = item->origins;
    if (instruction->is_input) {
        registers[instruction->result] = replay->inputs->arguments[instruction->value];
    } else if (op->opcode < OP_ADD) {
        bool is_id =
            op->opcode == OP_LOCAL_ID || op->opcode == OP_GROUP_ID || op->opcode >= OP_LANE_ID;
        registers[instruction->result] = launch_value(replay, item, op);
        origins[instruction->result] = is_id                        ? FROM_ID
                                       : op->opcode == OP_UNDEFINED ? FROM_UNSET
                                                                    : 0;
    } else if (op->opcode == OP_EVENT &&
               is_waiting_point(event_of(replay->code, (size_t)op->number))) {
        item->waits_at = event_of(replay->code, (size_t)op->number);
        if (instruction->is_observed && needs_whole_sub_group(item->waits_at))
            replay->observer.visit(replay->observer.context, item, instruction->value);
    } else {
        if (instruction->is_observed &&
            (op->opcode != OP_ACCESS || !site_of(replay->code, (size_t)op->number)->is_collective))
            replay->observer.visit(replay->observer.context, item, instruction->value);
        run_with_memory(replay, item, instruction);
    }
}

// Round a loop, one phi may be the input of another, so all are read before any is set. Without an
// edge, it is not known which input holds.
static void set_phis(const Replay *replay, WorkItem *item, const SlicedBlock *target,
                     const Edge *edge)
{
    int64_t *numbers = item->registers + replay->slice->register_count;
    uint8_t *origins = item->origins + replay->slice->register_count;
    for (unsigned i = 0; i < target->phi_count; i++) {
        unsigned input =
            edge ? replay->slice->registers[target->instructions[i].op->inputs[edge->input]]
                 : NO_REGISTER;
        numbers[i] = input ? item->registers[input] : UNKNOWN_NUMBER;
        origins[i] = item->origins[input];
    }
    for (unsigned i = 0; i < target->phi_count; i++) {
        item->registers[target->instructions[i].result] = numbers[i];
        item->origins[target->instructions[i].result] = origins[i];
    }
}

static void enter(const Replay *replay, WorkItem *item, unsigned block, const Edge *edge)
{
    unsigned from = item->block;
    item->block = block;
    if (block == replay->code->block_count)
        return;
    const Loop *loop = replay->code->blocks[block].loop;
    if (loop && loop->header == block) {
        item->iterations[loop->index] = from < block ? 0 : item->iterations[loop->index] + 1;
        item->spent[loop->index]++;
    }
    set_phis(replay, item, &replay->slice->blocks[block], edge);
    item->next = replay->slice->blocks[block].phi_count;
}

// The way out of a loop that has gone on for long enough, or null. Short loops are run to their
// end, since they may well be the code's own.
static const Edge *early_exit(const Replay *replay, const WorkItem *item)
{
    const Block *block = &replay->code->blocks[item->block];
    const Loop *loop = block->loop;
    if (!loop || loop->test != item->block || !replay->inputs->cuts_loops ||
        !replay->slice->forms->is_host_bounded[loop->index] ||
        item->iterations[loop->index] <
            (item->spent[loop->index] > CHOSEN_ITERATIONS_IN_ALL ? 1 : CHOSEN_ITERATIONS))
        return NULL;
    for (const Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++)
        if (!loop_contains(loop, edge->target))
            return edge;
    return NULL;
}

static void note_skip(const Replay *replay, unsigned first, unsigned last)
{
    if (replay->observer.skip)
        replay->observer.skip(replay->observer.context, first, last);
}

// Where the condition is unknown, the work-item goes on where the sides meet.
static void skip_branch(Replay *replay, WorkItem *item)
{
    const Code *code = replay->code;
    unsigned meeting = replay->slice->control->post_dominator[item->block];
    unsigned first = item->block;
    unsigned last = MAX(meeting, first + 1) - 1;
    // A loop counts whole if the work-item leaves it, or goes round it.
    for (const Loop *loop = code->blocks[first].loop;
         loop && (meeting <= first || meeting > loop->last); loop = loop->parent) {
        first = loop->header;
        last = MAX(last, loop->last);
        if (loop_contains(loop, meeting))
            break;
    }
    for (unsigned e = 0; e < code->events->len; e++) {
        unsigned at = op_of(code, event_of(code, e)->op)->block;
        item->is_exact &= !is_waiting_point(event_of(code, e)) ||
                          at < first + (first == item->block) || at > last;
    }
    replay->work += code->events->len;
    note_skip(replay, first, last);
    enter(replay, item, meeting, NULL);
}

static void branch(Replay *replay, WorkItem *item)
{
    const Slice *slice = replay->slice;
    const Block *block = &replay->code->blocks[item->block];
    if (block->edge_count == 0 || (block->edge_count > 1 && !slice->blocks[item->block].branches)) {
        enter(replay, item, slice->control->post_dominator[item->block], NULL);
        return;
    }
    for (const Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
        int64_t truth = edge->condition ? item_value(slice, item, edge->condition) : 1;
        if (truth == 0 || truth == UNKNOWN_NUMBER)
            continue;
        const Edge *exit = early_exit(replay, item);
        if (exit && exit != edge) {
            item->is_exact &= slice->can_be_cut[block->loop->index];
            note_skip(replay, block->loop->header, block->loop->last);
            edge = exit;
        }
        enter(replay, item, edge->target, edge);
        return;
    }
    if (replay->observer.test_unset && item_has_unset(slice, item, block->edges[0].condition))
        replay->observer.test_unset(replay->observer.context, item, block->edges[0].condition);
    skip_branch(replay, item);
}

bool run_item(Replay *replay, WorkItem *item)
{
    uint64_t start = replay->work;
    item->waits_at = NULL;
    while (item->block < replay->code->block_count && replay->work < REPLAY_BUDGET) {
        // One that loops for ever leaves the others enough to meet its first accesses.
        if (replay->work - start > REPLAY_BUDGET - REPLAY_BUDGET / 8 &&
            !replay->slice->synchronizes) {
            replay->has_abandoned_item = true;
            item->block = replay->code->block_count;
            break;
        }
        const SlicedBlock *block = &replay->slice->blocks[item->block];
        replay->reached[item->block] = true;
        replay->work += block->count - item->next + 2;
        const Instruction *end = block->instructions + block->count;
        for (const Instruction *next = block->instructions + item->next;
             (next = run_arithmetic(item, next, end)) < end; next++) {
            item->next = (unsigned)(next - block->instructions) + 1;
            run_instruction(replay, item, next);
            if (item->waits_at)
                return true;
        }
        branch(replay, item);
    }
    return false;
}
