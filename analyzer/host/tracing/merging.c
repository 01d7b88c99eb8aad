// Makes one value of two: where paths meet, and where a loop goes on for longer than it is run.
#include "host/tracing/tracer.h"

enum { MAX_CASES = 32 };

typedef struct Blend Blend;
struct Blend {
    Tracer *tracer;
    const Value *condition;
    const Value *(*blend_others)(const Blend *blend, const Value *a, const Value *b);
};

static const Value *blend_values(const Blend *blend, const Value *a, const Value *b);

static const Map *blend_maps(const Blend *blend, const Value *records[2], const Map *a,
                             const Map *b)
{
    static const Map empty = {0};
    if (a == b)
        return a;
    const Map *left = a ? a : &empty;
    const Map *right = b ? b : &empty;
    Map map = {.key = left->key ? left->key : right->key, .value = left->value};
    if (map.key && left->value != right->value) {
        const Value *before = record_member(blend->tracer, records[0], map.key);
        const Value *blended =
            blend_values(blend, before, record_member(blend->tracer, records[1], map.key));
        map.value = blended == before ? left->value : blended;
    }
    for (int i = 0; i < 2; i++)
        map.branches[i] = blend_maps(blend, records, left->branches[i], right->branches[i]);
    if (map.value == left->value && map.branches[0] == left->branches[0] &&
        map.branches[1] == left->branches[1])
        return a;
    return arena_copy(blend->tracer->values->arena, &map, 1, sizeof map);
}

static const Value *blend_values(const Blend *blend, const Value *a, const Value *b)
{
    if (a == b)
        return a;
    if (a->kind != VALUE_RECORD && b->kind != VALUE_RECORD)
        return blend->blend_others(blend, a, b);
    // Anything else counts as a record without members.
    const Value *records[2] = {a, b};
    const Map *maps[2];
    const Value *rests[2];
    for (int i = 0; i < 2; i++) {
        maps[i] = records[i]->kind == VALUE_RECORD ? records[i]->object : NULL;
        rests[i] = records[i]->kind == VALUE_RECORD ? records[i]->first : records[i];
    }
    const Map *map = blend_maps(blend, records, maps[0], maps[1]);
    const Value *rest = rests[0] ? blend_values(blend, rests[0], rests[1]) : NULL;
    if (map == maps[0] && rest == rests[0])
        return a;
    return unique_value(blend->tracer->values,
                        (Value){.kind = VALUE_RECORD, .first = rest, .object = map});
}

static const Value *give_up_on(Tracer *tracer, const Value *a, const Value *b, Term term)
{
    lose_sight_of(tracer, a);
    lose_sight_of(tracer, b);
    return unique_value(tracer->values, (Value){.kind = VALUE_UNKNOWN, .number = term});
}

// A path on which a handle is unset does not use it. A number may have been set by unseen code.
static const Value *choose(const Blend *blend, const Value *a, const Value *b)
{
    Values *values = blend->tracer->values;
    if (a->kind == VALUE_UNSET || b->kind == VALUE_UNSET) {
        const Value *set = a->kind == VALUE_UNSET ? b : a;
        if (set->kind != VALUE_NUMBER)
            return set;
    }
    if (a->width + b->width > MAX_CASES)
        return give_up_on(blend->tracer, a, b, TERM_NEW);
    return choice_value(values, blend->condition, a, b, values->clock + 1);
}

const Value *merge_values(Tracer *tracer, const Value *condition, const Value *if_true,
                          const Value *if_false)
{
    return blend_values(&(Blend){tracer, condition, choose}, if_true, if_false);
}

static const Value *cover(const Blend *blend, const Value *before, const Value *after)
{
    if (after->kind == VALUE_UNSET)
        return before;
    if (before->kind != VALUE_UNKNOWN || before->number != TERM_WIDENED)
        return give_up_on(blend->tracer, before, after, TERM_WIDENED);
    lose_sight_of(blend->tracer, after);
    return before;
}

const Value *widen(Tracer *tracer, const Value *before, const Value *after)
{
    return blend_values(&(Blend){tracer, NULL, cover}, before, after);
}
