#include "analysis/traffic.h"

const bool *find_dead_loads(const Facts *facts)
{
    const Code *code = facts->code;
    g_autofree bool *is_live = g_new0(bool, code->ops->len);
    for (unsigned i = 0; i < code->results->len; i++)
        is_live[g_array_index(code->results, Value, i)] = true;
    // A load through a pointer of unclear origin may see any private store.
    bool sees_all = false;
    for (Value value = 1; value < code->ops->len; value++)
        sees_all |= op_of(code, value)->opcode == OP_LOAD && op_of(code, value)->number < 0;
    for (Value value = 1; sees_all && value < code->ops->len; value++)
        is_live[value] |= op_of(code, value)->opcode == OP_STORE;
    mark_inputs(facts, is_live, NULL);

    bool *is_dead = ARENA_NEW(code->arena, bool, code->sites->len);
    for (unsigned s = 0; s < code->sites->len; s++) {
        const Site *site = site_of(code, s);
        is_dead[s] = site->loaded_count > 0 && !site->is_volatile;
        for (unsigned c = 0; c < site->loaded_count; c++)
            is_dead[s] &= !is_live[site->loaded[c]];
    }
    return is_dead;
}

// Null unless the site is a plain access to one global buffer.
static const Argument *buffer_of(const Code *code, const Kernel *kernel, const Site *site)
{
    const Object *object = site_object(code, site);
    bool is_plain = object->space == SPACE_GLOBAL && object->argument >= 0 && !site->is_image;
    return is_plain ? &kernel->arguments[object->argument] : NULL;
}

static bool may_alias(const Argument *a, const Argument *b)
{
    return a && b && a != b && !((a->qualifiers | b->qualifiers) & QUALIFIER_RESTRICT);
}

static bool is_fixed_distance(const Facts *facts, const Site *a, const Site *b)
{
    int64_t distance = 0;
    return polynomial_is_constant(
        polynomial_add(facts->code->arena, facts->forms[a->address], facts->forms[b->address], -1),
        &distance);
}

// Whether the loop has a barrier, and whether one of them may order global memory.
static bool has_barrier(const Code *code, const Loop *loop, bool *fences_global)
{
    bool found = false;
    for (unsigned e = 0; e < code->events->len; e++) {
        const Op *op = op_of(code, event_of(code, e)->op);
        if (event_of(code, e)->kind != EVENT_BARRIER || !loop_contains(loop, op->block))
            continue;
        *fences_global |= barrier_fences(code, event_of(code, e), SPACE_GLOBAL);
        found = true;
    }
    return found;
}

static bool repeats_in_loop(const Code *code, const Site *site)
{
    const Loop *loop = code->blocks[site->block].loop;
    return loop && op_of(code, site->address)->block < loop->header &&
           dominates(code, site->block, loop->last) && site->kind != KIND_ATOMIC &&
           !site->is_volatile && !site->is_collective && site->object_count == 1 &&
           !site_object(code, site)->has_hidden_accesses;
}

Repetition find_repetition(const Facts *facts, const Kernel *kernel, unsigned index)
{
    const Code *code = facts->code;
    const Site *site = site_of(code, index);
    const Argument *buffer = buffer_of(code, kernel, site);
    if (!buffer || !repeats_in_loop(code, site) || !may_repeat(facts, site->block))
        return (Repetition){0};
    const Loop *loop = code->blocks[site->block].loop;
    bool fences_global = false;
    Repetition repetition = {.crosses_barrier = has_barrier(code, loop, &fences_global)};
    bool is_written = !site_object(code, site)->is_read_only;
    if (fences_global && is_written)
        return (Repetition){0};

    for (unsigned s = 0; s < code->sites->len; s++) {
        const Site *other = site_of(code, s);
        bool either_writes = site->kind != KIND_READ || other->kind != KIND_READ;
        if (s == index || !either_writes || !loop_contains(loop, other->block))
            continue;
        if (site_may_touch(other, site->objects[0])) {
            // The loop may mean to see this access, or the store stands for both.
            bool is_apart = other->address != site->address;
            if (other->kind == KIND_ATOMIC || !is_fixed_distance(facts, site, other) ||
                (is_apart ? repetition.crosses_barrier : site->kind == KIND_READ))
                return (Repetition){0};
        } else if (!repetition.may_alias && may_alias(buffer, buffer_of(code, kernel, other))) {
            repetition.may_alias = buffer_of(code, kernel, other);
        }
    }
    // Past a barrier, a buffer that is only read can change only if it has another name.
    repetition.crosses_barrier &= is_written || !(buffer->qualifiers & QUALIFIER_RESTRICT);
    repetition.found = repetition.may_alias || repetition.crosses_barrier;
    return repetition;
}

const Argument *find_reload_cause(const Facts *facts, const Kernel *kernel, unsigned index)
{
    const Code *code = facts->code;
    const Site *site = site_of(code, index);
    const Argument *buffer = buffer_of(code, kernel, site);
    if (!buffer || site->kind != KIND_READ || site->is_volatile)
        return NULL;
    const Argument *cause = NULL;
    for (unsigned s = index; s-- > 0;) {
        const Site *earlier = site_of(code, s);
        if (earlier->barriers_before != site->barriers_before)
            return NULL;
        if (earlier->address == site->address && dominates(code, earlier->block, site->block))
            return cause;
        if (earlier->kind == KIND_READ)
            continue;
        if (site_may_touch(earlier, site->objects[0]))
            return NULL;
        if (may_alias(buffer, buffer_of(code, kernel, earlier)) &&
            dominates(code, earlier->block, site->block))
            cause = buffer_of(code, kernel, earlier);
    }
    return NULL;
}
