// Blocks, branches, loops and jumps. A jump parks its state until the run comes to its target.
#include "host/tracing/tracer.h"

// A loop is run for its first iterations, and then with all that it changes made unknown. The
// limits are by how many loops are around it.
static const unsigned certain_iterations[] = {64, 16, 4, 2};
static const unsigned guessed_iterations[] = {3, 3, 2, 1};
enum { IDLE_ITERATIONS = 8, MAX_WIDENINGS = 4 };

static void park(Tracer *tracer, GArray *states)
{
    if (is_alive(tracer) && states)
        g_array_append_val(states, tracer->state);
    tracer->state.memory = NULL;
}

static const Value *run_block(Tracer *tracer, const HostNode *node)
{
    const Value *value = tracer->values->unset;
    for (size_t i = 0; i < node->part_count; i++) {
        const Value *next = evaluate_node(tracer, &node->parts[i]);
        value = node->parts[i].kind == HOST_FORGET ? value : next;
    }
    return value;
}

static bool goes_on_elsewhere(const HostNode *node, void *data G_GNUC_UNUSED)
{
    if (node->kind == HOST_RETURN)
        return node->parts[0].kind != HOST_VARIABLE &&
               (node->parts[0].kind != HOST_NUMBER || node->parts[0].number == 0);
    return node->kind == HOST_BREAK || node->kind == HOST_CONTINUE || node->kind == HOST_GOTO;
}

// Of a branch that no path came out of: it did no work, and left by exit, throw or an error code.
static bool is_failure(const Tracer *tracer, const HostNode *branch)
{
    return !host_node_any(branch, goes_on_elsewhere, NULL) &&
           !opencl_reached(tracer->linker, tracer->frame->definition.file, branch);
}

static const Value *run_if(Tracer *tracer, const HostNode *node)
{
    const Value *condition = evaluate_node(tracer, &node->parts[0]);
    const Path *before = tracer->state.path;
    State otherwise = split_state(tracer, condition, false);
    State sides[] = {tracer->state, otherwise};
    unsigned times[] = {sides[0].path->time, sides[1].path->time};
    for (int i = 0; i < 2; i++) {
        tracer->state = sides[i];
        tracer->state.result = evaluate_node(tracer, &node->parts[i + 1]);
        sides[i] = tracer->state;
    }
    tracer->state = join_states(tracer, sides[0], sides[1]);
    int left = sides[0].memory ? 1 : 0;
    if (is_alive(tracer) && !sides[left].memory && times[left] != before->time &&
        tracer->state.path->time == times[!left] && is_failure(tracer, &node->parts[left + 1]))
        discount_branches(tracer, before);
    return take_result(tracer);
}

// True if the test was certain.
static bool run_iteration(Tracer *tracer, const HostNode *loop, bool has_test, bool is_first)
{
    Frame *frame = tracer->frame;
    bool is_certain = true;
    if (has_test) {
        State exit = split_state(tracer, evaluate_node(tracer, &loop->parts[0]), true);
        is_certain = !exit.memory || !is_alive(tracer);
        if (exit.memory)
            g_array_append_val(frame->breaks, exit);
    }
    // An earlier iteration may have left by `break` as well.
    bool is_guessed = !is_first && frame->breaks->len > 0;
    tracer->guessed_iterations += is_guessed;
    evaluate_node(tracer, &loop->parts[1]);
    gather_states(tracer, frame->continues);
    evaluate_node(tracer, &loop->parts[2]);
    tracer->guessed_iterations -= is_guessed;
    return is_certain && frame->breaks->len == 0;
}

static void run_first_iterations(Tracer *tracer, const HostNode *loop, bool is_idle)
{
    unsigned depth = MIN(tracer->loop_depth, G_N_ELEMENTS(certain_iterations)) - 1;
    unsigned most = !is_idle                       ? certain_iterations[depth]
                    : tracer->idle_loop_depth == 1 ? IDLE_ITERATIONS
                                                   : 0;
    unsigned guesses = is_idle ? 1 : guessed_iterations[depth];
    if (loop->number)
        run_iteration(tracer, loop, false, true);
    for (unsigned i = 0; i < most && guesses > 0 && is_alive(tracer); i++)
        guesses -= !run_iteration(tracer, loop, true, i == 0 && !loop->number);
}

static void run_other_iterations(Tracer *tracer, const HostNode *loop)
{
    // The loop around an idle one repeats it anyway.
    unsigned passes = tracer->idle_loop_depth > 1 ? 1 : MAX_WIDENINGS;
    for (unsigned i = 0; i < passes && is_alive(tracer); i++) {
        State before = tracer->state;
        run_iteration(tracer, loop, true, false);
        if (!is_alive(tracer))
            return;
        const Value *memory = widen(tracer, before.memory, tracer->state.memory);
        tracer->state = before;
        tracer->state.memory = memory == before.memory ? NULL : memory;
    }
}

// A loop is idle if it leads to no call of OpenCL.
static void run_loop(Tracer *tracer, const HostNode *loop)
{
    Frame *frame = tracer->frame;
    Frame outer = *frame;
    g_autoptr(GArray) breaks = frame->breaks = g_array_new(false, false, sizeof(State));
    g_autoptr(GArray) continues = frame->continues = g_array_new(false, false, sizeof(State));
    bool is_idle = !opencl_reached(tracer->linker, frame->definition.file, loop);
    tracer->loop_depth++;
    tracer->idle_loop_depth += is_idle;
    run_first_iterations(tracer, loop, is_idle);
    run_other_iterations(tracer, loop);
    tracer->idle_loop_depth -= is_idle;
    tracer->loop_depth--;
    gather_states(tracer, breaks);
    frame->breaks = outer.breaks;
    frame->continues = outer.continues;
}

// `target` is a case, or the text of a label.
static void jump(Tracer *tracer, const void *target)
{
    if (!is_alive(tracer))
        return;
    GArray *waiting = g_hash_table_lookup(tracer->frame->jumps, target);
    if (!waiting) {
        waiting = g_array_new(false, false, sizeof(State));
        g_hash_table_insert(tracer->frame->jumps, (void *)target, waiting);
    }
    park(tracer, waiting);
}

static const void *label_of(Tracer *tracer, const HostNode *node)
{
    return node->text ? string_value(tracer->values, node->text) : (const void *)node;
}

static void arrive(Tracer *tracer, const HostNode *node)
{
    const void *label = label_of(tracer, node);
    GArray *waiting = g_hash_table_lookup(tracer->frame->jumps, label);
    if (waiting) {
        gather_states(tracer, waiting);
        g_hash_table_remove(tracer->frame->jumps, label);
    }
    evaluate_node(tracer, &node->parts[node->part_count - 1]);
}

static void jump_to_cases(Tracer *tracer, const HostNode *node, const Value *tested,
                          const HostNode **fallback)
{
    if (node->kind == HOST_CASE && node->part_count == 1) {
        *fallback = node;
    } else if (node->kind == HOST_CASE) {
        const Value *value = evaluate_node(tracer, &node->parts[0]);
        State rest =
            split_state(tracer, compute(tracer->values, OPERATION_EQUAL, tested, value), false);
        jump(tracer, node);
        tracer->state = rest;
    }
    if (node->kind == HOST_CASE || node->kind == HOST_BLOCK || node->kind == HOST_LABEL)
        for (size_t i = 0; i < node->part_count; i++)
            jump_to_cases(tracer, &node->parts[i], tested, fallback);
}

static void run_switch(Tracer *tracer, const HostNode *node)
{
    Frame *frame = tracer->frame;
    GArray *outer = frame->breaks;
    g_autoptr(GArray) breaks = frame->breaks = g_array_new(false, false, sizeof(State));
    const HostNode *fallback = NULL;
    jump_to_cases(tracer, &node->parts[1], evaluate_node(tracer, &node->parts[0]), &fallback);
    State unmatched = tracer->state;
    if (fallback) {
        jump(tracer, fallback);
        unmatched.memory = NULL;
    }
    tracer->state.memory = NULL;
    evaluate_node(tracer, &node->parts[1]);
    tracer->state = join_states(tracer, tracer->state, unmatched);
    gather_states(tracer, breaks);
    frame->breaks = outer;
}

static void run_statement(Tracer *tracer, const HostNode *node)
{
    Frame *frame = tracer->frame;
    switch (node->kind) {
    case HOST_LOOP:
        run_loop(tracer, node);
        break;
    case HOST_SWITCH:
        run_switch(tracer, node);
        break;
    case HOST_GOTO:
        jump(tracer, label_of(tracer, node));
        break;
    case HOST_BREAK:
    case HOST_CONTINUE:
        park(tracer, node->kind == HOST_BREAK ? frame->breaks : frame->continues);
        break;
    case HOST_RETURN:
        tracer->state.result = evaluate_node(tracer, &node->parts[0]);
        park(tracer, frame->returns);
        break;
    case HOST_FORGET:
        store(tracer, variable_cell(tracer, node->number), tracer->values->unset);
        break;
    default:
        park(tracer, NULL);
        break;
    }
}

const Value *run_control(Tracer *tracer, const HostNode *node)
{
    // Where no path leads, there may still be a label that a jump is waiting for.
    if (!is_alive(tracer) && g_hash_table_size(tracer->frame->jumps) == 0)
        return tracer->values->unset;
    if (node->kind == HOST_BLOCK)
        return run_block(tracer, node);
    if (node->kind == HOST_IF)
        return run_if(tracer, node);
    if (node->kind == HOST_CASE || node->kind == HOST_LABEL)
        arrive(tracer, node);
    else if (is_alive(tracer))
        run_statement(tracer, node);
    return tracer->values->unset;
}
