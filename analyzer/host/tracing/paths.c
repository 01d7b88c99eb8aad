// What is known on a path, and how paths part and meet.
#include "host/tracing/tracer.h"

static Truth truth_of(bool holds)
{
    return holds ? TRUTH_YES : TRUTH_NO;
}

static bool is_test_for_number(const Value *value)
{
    return value->kind == VALUE_UNKNOWN && value->number == OPERATION_EQUAL &&
           value->second->kind == VALUE_NUMBER;
}

static Truth decide_by(const Map *facts, const Value *condition)
{
    if (condition->kind == VALUE_NUMBER)
        return truth_of(condition->number != 0);
    if (condition->kind != VALUE_UNKNOWN && condition->kind != VALUE_CHOICE)
        return condition->kind == VALUE_UNSET || condition->kind == VALUE_RECORD ? TRUTH_MAYBE
                                                                                 : TRUTH_YES;
    const Value *fact = map_get(facts, condition);
    if (fact)
        return truth_of(!is_zero(fact));
    if (condition->kind == VALUE_CHOICE) {
        Truth side = decide_by(facts, condition->condition);
        Truth first = decide_by(facts, side == TRUTH_NO ? condition->second : condition->first);
        return side != TRUTH_MAYBE || first == TRUTH_MAYBE ||
                       first == decide_by(facts, condition->second)
                   ? first
                   : TRUTH_MAYBE;
    }
    if (!is_test_for_number(condition))
        return TRUTH_MAYBE;
    if (is_zero(condition->second)) {
        Truth tested = decide_by(facts, condition->first);
        return tested == TRUTH_MAYBE ? tested : truth_of(tested == TRUTH_NO);
    }
    fact = map_get(facts, condition->first);
    return fact && fact->kind == VALUE_NUMBER ? truth_of(fact == condition->second) : TRUTH_MAYBE;
}

Truth decide(const Path *path, const Value *condition)
{
    return decide_by(path->facts, condition);
}

const Value *resolve(Tracer *tracer, const Value *value)
{
    const Path *path = tracer->state.path;
    if (value->kind == VALUE_UNKNOWN) {
        const Value *fact = map_get(path->facts, value);
        return fact ? fact : value;
    }
    if (value->kind != VALUE_CHOICE)
        return value;
    Truth truth = decide(path, value->condition);
    if (truth != TRUTH_MAYBE)
        return resolve(tracer, truth == TRUTH_YES ? value->first : value->second);
    const Value *first = resolve(tracer, value->first);
    const Value *second = resolve(tracer, value->second);
    return first == value->first && second == value->second
               ? value
               : choice_value(tracer->values, value->condition, first, second, value->number);
}

static const Map *learn(Values *values, const Map *facts, const Value *condition, bool holds)
{
    if (condition->kind != VALUE_UNKNOWN && condition->kind != VALUE_CHOICE)
        return facts;
    if (condition->kind == VALUE_CHOICE) {
        bool fails_first = decide_by(facts, condition->first) == truth_of(!holds);
        if (fails_first || decide_by(facts, condition->second) == truth_of(!holds)) {
            facts = learn(values, facts, condition->condition, !fails_first);
            facts = learn(values, facts, fails_first ? condition->second : condition->first, holds);
        }
    } else if (is_test_for_number(condition) && is_zero(condition->second)) {
        facts = learn(values, facts, condition->first, !holds);
    } else if (is_test_for_number(condition) && holds) {
        facts = map_put(values, facts, condition->first, condition->second);
    }
    if (holds && map_get(facts, condition))
        return facts;
    return map_put(values, facts, condition, holds ? condition : number_value(values, 0));
}

static const Path *assume(Values *values, const Path *path, const Value *condition, bool holds,
                          bool is_loop_test)
{
    Path next = {.parent = path,
                 .condition = condition,
                 .holds = holds,
                 .length = path->length + 1,
                 .time = is_loop_test ? path->time : ++values->clock,
                 .facts = learn(values, path->facts, condition, holds)};
    return arena_copy(values->arena, &next, 1, sizeof next);
}

State split_state(Tracer *tracer, const Value *condition, bool is_loop_test)
{
    State other = tracer->state;
    Truth truth = decide(other.path, condition);
    if (truth == TRUTH_YES) {
        other.memory = NULL;
    } else if (truth == TRUTH_NO) {
        tracer->state.memory = NULL;
    } else {
        if (condition->kind != VALUE_UNKNOWN && condition->kind != VALUE_CHOICE)
            condition = unknown_value(tracer->values);
        tracer->state.path = assume(tracer->values, other.path, condition, true, is_loop_test);
        other.path = assume(tracer->values, other.path, condition, false, is_loop_test);
    }
    return other;
}

void discount_branches(Tracer *tracer, const Path *since)
{
    const Path *path = tracer->state.path;
    Path next = {
        .parent = path, .length = path->length + 1, .time = since->time, .facts = path->facts};
    tracer->state.path = arena_copy(tracer->values->arena, &next, 1, sizeof next);
}

State join_states(Tracer *tracer, State a, State b)
{
    if (!a.memory || !b.memory)
        return a.memory ? a : b;
    // The first step of each after the last that they share.
    const Path *steps[2] = {NULL, NULL};
    const Path *ends[2] = {a.path, b.path};
    while (ends[0] != ends[1]) {
        int longer = ends[0]->length < ends[1]->length;
        steps[longer] = ends[longer];
        ends[longer] = ends[longer]->parent;
    }
    bool are_opposite = steps[0] && steps[1] && steps[0]->condition == steps[1]->condition &&
                        steps[0]->holds != steps[1]->holds;
    const Value *condition = are_opposite ? steps[0]->condition : unknown_value(tracer->values);
    State yes = !are_opposite || steps[0]->holds ? a : b;
    State no = !are_opposite || steps[0]->holds ? b : a;
    return (State){merge_values(tracer, condition, yes.memory, no.memory), ends[0],
                   merge_values(tracer, condition, yes.result, no.result)};
}

// Each state left the path after the one before it, so they meet in the other order.
void gather_states(Tracer *tracer, GArray *states)
{
    for (unsigned i = states->len; i-- > 0;)
        tracer->state = join_states(tracer, g_array_index(states, State, i), tracer->state);
    g_array_set_size(states, 0);
}
