#include "checks/faults/race_doubts.h"

#include <stdlib.h>

static bool is_ticket(const Code *code, Value value, unsigned depth)
{
    const Op *op = op_of(code, value);
    return op->opcode == OP_TICKET || (depth > 0 && is_computable(op->opcode) &&
                                       (is_ticket(code, op->operands[0], depth - 1) ||
                                        is_ticket(code, op->operands[1], depth - 1)));
}

// A lock is a loop that waits on an atomic, and a later store to the same object that frees it. A
// flag that is waited for is set elsewhere, and orders all that follows.
Cooperation find_cooperation(const ClosedForms *forms, const Control *control)
{
    const Code *code = forms->facts->code;
    Cooperation found = {forms, control, UINT32_MAX, 0, false};
    for (unsigned s = 0; s < code->sites->len; s++) {
        const Site *taking = site_of(code, s);
        const Loop *loop = code->blocks[taking->block].loop;
        const Object *object = site_object(code, taking);
        found.shares_ticket |= object->space == SPACE_LOCAL && is_ticket(code, taking->stored, 3);
        if (!loop || !(taking->atomic || taking->is_volatile) ||
            !(forms->facts->loop_exits[loop->index] & VARIES_BY_MEMORY))
            continue;
        for (unsigned i = 0; i < object->sites->len; i++) {
            const Site *freeing = object_site(code, object, i);
            bool stores = freeing->kind == KIND_WRITE || freeing->atomic == ATOMIC_EXCHANGE;
            bool is_flag =
                taking->atomic != ATOMIC_COMPARE_EXCHANGE && taking->atomic != ATOMIC_EXCHANGE;
            if (freeing->kind == KIND_READ || freeing == taking ||
                (loop_contains(loop, freeing->block) && !stores) ||
                !(taking->atomic || freeing->atomic))
                continue;
            found.lock = is_flag ? 0 : MIN(found.lock, taking->op);
            found.unlock = is_flag ? UINT32_MAX : MAX(found.unlock, freeing->op);
        }
    }
    return found;
}

// Whether what is read may decide anything, or go into an atomic.
static bool is_acted_on(const Facts *facts, const Site *read)
{
    const Code *code = facts->code;
    g_autofree bool *matters = g_memdup2(facts->is_needed, code->ops->len);
    for (Value value = 1; value < code->ops->len; value++)
        matters[value] |=
            op_of(code, value)->opcode == OP_TICKET || op_of(code, value)->opcode == OP_STORE;
    mark_inputs(facts, matters, NULL);
    for (unsigned c = 0; c < read->loaded_count; c++)
        if (matters[read->loaded[c]])
            return true;
    return read->loaded_count == 0;
}

// A read that a compare-and-swap or the like follows is only its first guess.
static bool starts_an_atomic(const Facts *facts, const Site *read)
{
    const Code *code = facts->code;
    const Loop *loop = code->blocks[read->block].loop;
    const Object *object = site_object(code, read);
    for (unsigned i = 0; i < object->sites->len; i++) {
        const Site *site = object_site(code, object, i);
        if (site->tolerates_stale_reads && site->objects[0] == read->objects[0] &&
            (site > read || (loop && loop_contains(loop, site->block))))
            return is_acted_on(facts, read);
    }
    return false;
}

static bool is_update(const Site *a, const Site *b)
{
    return a->address == b->address && a->kind != b->kind;
}

// `bins[value]++` would count nothing if all values differed.
static bool counts(const Code *code, const Site *a, const Site *b)
{
    const Site *read = a->kind == KIND_READ ? a : b;
    const Op *sum = op_of(code, (a->kind == KIND_READ ? b : a)->stored);
    const Op *step = op_of(code, sum->operands[1]);
    return read->loaded_count == 1 && sum->opcode == OP_ADD &&
           sum->operands[0] == read->loaded[0] && step->opcode == OP_CONSTANT && step->number == 1;
}

// `bins[value]`, but not `bins[16 * id + value]`, where each work-item keeps to a part of its own.
static bool is_plain_scatter(const ClosedForms *forms, const Polynomial *form)
{
    const Facts *facts = forms->facts;
    unsigned loaded = 0;
    FOR_EACH_TERM (term, form) {
        FOR_EACH_ATOM (atom, term) {
            Opcode opcode = opcode_of_atom(facts->code, *atom);
            unsigned uniformity = counted_loop(facts->code, *atom) ? 0 : facts->uniformity[*atom];
            if (opcode == OP_OBJECT)
                continue;
            if (!(uniformity & (VARIES_BY_DATA | VARIES_BY_ROW_DATA)) ||
                uniformity & (VARIES_BY_ATOMIC | VARIES_BY_OPAQUE) || opcode == OP_OR ||
                opcode == OP_XOR)
                return false;
            loaded++;
        }
    }
    return loaded == 1;
}

// Then two of those that come to the site must pick the same element.
static bool has_more_items_than(const Facts *facts, const Site *site, double elements)
{
    const unsigned *size = facts->launch->local_size;
    return !(control_of(facts, site->block) & (VARIES_BY_WORK_ITEM | VARIES_BY_MEMORY)) &&
           elements < (facts->launch->is_stated ? (double)size[0] * size[1] * size[2] : TINY_GROUP);
}

// Whether ordinary contents bring the two together: an index that was loaded can name any element,
// and so one that another work-item touches by its id. That two loaded indices are equal is for the
// host to rule out, unless there are too few elements for that, as in a histogram.
static bool meet_by_ordinary_contents(const ClosedForms *forms, const Site *loaded,
                                      const Site *other)
{
    const Facts *facts = forms->facts;
    const Polynomial *form = closed_form(forms, loaded->address);
    const Polynomial *other_form = closed_form(forms, other->address);
    const Object *object = site_object(facts->code, loaded);
    if (!is_plain_scatter(forms, form))
        return false;
    if (has_loaded_atom(forms, other_form)) {
        Interval range = value_range(facts, loaded->address, loaded->block);
        bool is_small = range.high - range.low <= (double)MOST_BINS * object->element_size;
        if (loaded == other &&
            has_more_items_than(facts, loaded, (range.high - range.low) / loaded->size + 1))
            return true;
        return is_update(loaded, other) &&
               (is_small || object->space == SPACE_LOCAL || counts(facts->code, loaded, other));
    }
    int64_t distance =
        polynomial_coefficient(form, NO_VALUE) - polynomial_coefficient(other_form, NO_VALUE);
    if (llabs(distance) >= object->element_size)
        return false;
    return object->space == SPACE_LOCAL ||
           ((loaded->kind == KIND_READ || loaded->atomic == ATOMIC_ADD) &&
            !(control_of(facts, other->block) & VARIES_BY_DATA) &&
            facts->uniformity[other->address] & VARIES_BY_IDS);
}

// The argument k if the value is `id ^ k`, and else NO_VALUE.
static Value partner_mask_of(const ClosedForms *forms, Value value)
{
    const Facts *facts = forms->facts;
    const Op *op = op_of(facts->code, value);
    for (int side = 0; side < 2 && op->opcode == OP_XOR && facts->is_needed[value]; side++) {
        Value mask = before_resizing(facts->code, op->operands[side]);
        if (op_of(facts->code, mask)->opcode != OP_PARAMETER ||
            facts->uniformity[op->operands[!side]] & VARIES_BY_HOST_VALUE)
            continue;
        FOR_EACH_TERM (term, facts->polynomials[op->operands[!side]])
            if (term->coefficient == 1 && !term->atoms[1] &&
                op_of(facts->code, term->atoms[0])->opcode == OP_LOCAL_ID)
                return mask;
    }
    return NO_VALUE;
}

bool is_partner_mask(const ClosedForms *forms, Value input)
{
    const Code *code = forms->facts->code;
    for (Value value = input; op_of(code, input)->opcode == OP_PARAMETER && value < code->ops->len;
         value++)
        if (op_of(code, value)->opcode == OP_XOR && partner_mask_of(forms, value) == input)
            return true;
    return false;
}

// An index like `(flags >> row) & 1` turns on the bits of a value, which no few launches cover.
static bool is_mixed_with_host_value(const ClosedForms *forms, const Site *site)
{
    const Facts *facts = forms->facts;
    bool has_strides = facts->strides[0][site->address] && facts->strides[1][site->address] &&
                       facts->strides[2][site->address];
    if (has_strides)
        return false;
    FOR_EACH_TERM (term, closed_form(forms, site->address))
        FOR_EACH_ATOM (atom, term)
            if (!counted_loop(facts->code, *atom) && forms->grows_with_host[*atom] &&
                !is_symbol(forms, *atom) && !partner_mask_of(forms, *atom))
                return true;
    return false;
}

// The atomic that returned the one loaded atom of an index like `ticket + 1` or `ticket / 2`.
static const Site *drawn_at(const ClosedForms *forms, const Polynomial *form)
{
    const Code *code = forms->facts->code;
    Value ticket = NO_VALUE;
    FOR_EACH_TERM (term, form) {
        FOR_EACH_ATOM (atom, term) {
            if (counted_loop(code, *atom) || !(forms->facts->uniformity[*atom] & VARIES_BY_MEMORY))
                continue;
            const Op *op = op_of(code, *atom);
            bool divides = (op->opcode == OP_SDIV || op->opcode == OP_UDIV ||
                            op->opcode == OP_ASHR || op->opcode == OP_LSHR) &&
                           op_of(code, op->operands[1])->opcode == OP_CONSTANT;
            if (ticket)
                return NULL;
            ticket = divides ? before_resizing(code, op->operands[0]) : *atom;
        }
    }
    for (unsigned s = 0; ticket && s < code->sites->len; s++)
        if (site_of(code, s)->result == ticket)
            return site_of(code, s);
    return NULL;
}

// Whether the replay knows all that happens to the counter: it is at one place, and is only ever
// set to, or changed by, a number.
static bool is_plain_counter(const Facts *facts, const Site *drawing)
{
    const Object *object = site_object(facts->code, drawing);
    for (unsigned i = 0; i < object->sites->len; i++) {
        const Site *site = object_site(facts->code, object, i);
        if (site->kind != KIND_READ &&
            (site->written_count != 1 ||
             op_of(facts->code, site->written[0])->opcode != OP_CONSTANT))
            return false;
    }
    return !facts->uniformity[drawing->address] && !object->has_hidden_accesses &&
           (drawing->atomic == ATOMIC_ADD || drawing->atomic == ATOMIC_SUB);
}

// Two indices that come from one counter meet, or not, whatever it starts from.
static bool share_a_counter(const ClosedForms *forms, const Polynomial *first,
                            const Polynomial *second)
{
    const Site *a = drawn_at(forms, first);
    const Site *b = drawn_at(forms, second);
    return a && b && a->address == b->address && is_plain_counter(forms->facts, a) &&
           is_plain_counter(forms->facts, b);
}

static Doubts doubts_from_addresses(const ClosedForms *forms, const Site *a, const Site *b,
                                    bool between_groups)
{
    const Facts *facts = forms->facts;
    const Polynomial *first = closed_form(forms, a->address);
    const Polynomial *second = closed_form(forms, b->address);
    unsigned uniformity = facts->uniformity[a->address] | facts->uniformity[b->address];
    bool is_first_loaded = has_loaded_atom(forms, first);
    if (uniformity & VARIES_BY_OPAQUE)
        return DOUBT_UNSEEN_CODE;
    if (!is_first_loaded && !has_loaded_atom(forms, second))
        return doubt_if(is_mixed_with_host_value(forms, a) || is_mixed_with_host_value(forms, b),
                        DOUBT_HOST_VALUE);
    if (uniformity & VARIES_BY_ATOMIC && share_a_counter(forms, first, second))
        return 0;
    // What the whole group has loaded moves both alike.
    const Polynomial *distance = polynomial_add(facts->code->arena, first, second, -1);
    if (!between_groups && distance && !has_loaded_atom(forms, distance) &&
        !(uniformity & (VARIES_BY_DATA | VARIES_BY_ROW_DATA | VARIES_BY_WARP)) &&
        !facts->code->blocks[op_of(facts->code, a->address)->block].loop)
        return 0;
    return doubt_if(
        !meet_by_ordinary_contents(forms, is_first_loaded ? a : b, is_first_loaded ? b : a),
        DOUBT_LOADED_DATA);
}

// Whether the only test of data before the block is like `in[id] > limit`. Unlike a search for a
// key, that is passed by many.
static bool is_behind_threshold(const Facts *facts, const Control *control, unsigned block)
{
    const Code *code = facts->code;
    g_autofree bool *deciders = g_new0(bool, code->block_count);
    mark_deciders(control, block, deciders);
    unsigned tests = 0;
    for (unsigned b = 0; b < code->block_count; b++) {
        Value condition = deciders[b] ? code->blocks[b].edges[0].condition : NO_VALUE;
        const Op *test = op_of(code, condition);
        if (!(facts->uniformity[condition] & VARIES_BY_MEMORY))
            continue;
        bool is_order =
            is_inequality(test->opcode) || test->opcode == OP_FLT || test->opcode == OP_FLE;
        bool has_number = op_of(code, test->operands[0])->opcode == OP_CONSTANT ||
                          op_of(code, test->operands[1])->opcode == OP_CONSTANT;
        bool has_load = false;
        for (int side = 0; side < 2; side++)
            has_load |= op_of(code, before_resizing(code, test->operands[side]))->opcode == OP_LOAD;
        if (!is_order || !has_number || !has_load)
            return false;
        tests++;
    }
    return tests == 1;
}

// The host may see to it that only one of two work-items passes a test of its data. A ticket or a
// lock keeps them apart too.
static Doubts doubts_from_control(const Cooperation *cooperation, const Site *a, const Site *b,
                                  bool between_groups)
{
    const Facts *facts = cooperation->forms->facts;
    unsigned controls[] = {facts->blocks[a->block].control, facts->blocks[b->block].control};
    unsigned own = VARIES_BY_DATA | VARIES_BY_ROW_DATA | (between_groups ? VARIES_BY_GROUP : 0);
    bool are_both_chosen =
        controls[0] & controls[1] & VARIES_BY_MEMORY && controls[0] & own && controls[1] & own;
    bool is_local = site_object(facts->code, a)->space == SPACE_LOCAL;
    bool may_be_last_group = between_groups && cooperation->shares_ticket &&
                             (controls[0] | controls[1]) & VARIES_BY_MEMORY;
    bool may_be_locked =
        may_be_last_group ||
        ((controls[0] | controls[1]) & VARIES_BY_ATOMIC &&
         (!is_local || controls[0] & controls[1] & VARIES_BY_ATOMIC)) ||
        (MAX(a->op, b->op) >= cooperation->lock && MIN(a->op, b->op) <= cooperation->unlock);
    return doubt_if(are_both_chosen && !is_update(a, b) &&
                        (a->kind == b->kind || !is_local || a->block != b->block) &&
                        !(a == b && !(facts->uniformity[a->address] & VARIES_BY_HOST_VALUE) &&
                          is_behind_threshold(facts, cooperation->control, a->block)),
                    DOUBT_LOADED_DATA) |
           doubt_if(may_be_locked, DOUBT_ATOMIC_PROTOCOL);
}

// In `a[y * 16 + x]`, rows overlap only if the host launches more than 16 work-items along x.
static bool has_rows_of_fixed_length(const Facts *facts, const Site *site)
{
    int64_t least = INT64_MAX;
    int64_t most = 0;
    for (unsigned d = 0; d < 3; d++) {
        int64_t step =
            facts->code->dimensions_across_groups & 1U << d ? step_along(facts, site, d) : 0;
        least = step ? MIN(least, step) : least;
        most = MAX(most, step);
    }
    return most / 2 >= least;
}

Candidate race_between(const Cooperation *cooperation, const Site *a, const Site *b,
                       bool between_groups)
{
    const Facts *facts = cooperation->forms->facts;
    if ((a->kind == KIND_READ && b->kind == KIND_READ) || (a->atomic && b->atomic))
        return (Candidate){0};
    const Object *object = site_object(facts->code, a);
    const Site *plain = a->atomic ? b : a;
    bool is_first_guess = (a->atomic ? a : b)->tolerates_stale_reads && plain->kind == KIND_READ &&
                          starts_an_atomic(facts, plain);
    // As in `out[atomic_add(count, n) + i]`, where the host's values decide how much is reserved.
    unsigned both = facts->uniformity[a->address] & facts->uniformity[b->address];
    bool are_in_reserved_ranges =
        both & VARIES_BY_ATOMIC && both & VARIES_BY_HOST_VALUE &&
        !share_a_counter(cooperation->forms, closed_form(cooperation->forms, a->address),
                         closed_form(cooperation->forms, b->address));
    bool mixes_types = object->size_is_guessed && !(a->element_size == b->element_size &&
                                                    a->element_size == object->element_size);
    bool needs_wide_launch = !facts->launch->global_size[0] &&
                             (between_groups || !facts->launch->is_stated) &&
                             object->space != SPACE_LOCAL && a->address == b->address &&
                             has_rows_of_fixed_length(facts, a);
    return (Candidate){
        true, doubts_from_addresses(cooperation->forms, a, b, between_groups) |
                  doubts_from_control(cooperation, a, b, between_groups) |
                  doubt_if(is_first_guess || are_in_reserved_ranges, DOUBT_ATOMIC_PROTOCOL) |
                  doubt_if(mixes_types && object->argument >= 0, DOUBT_GUESSED_TYPE) |
                  doubt_if(needs_wide_launch, DOUBT_GUESSED_GROUP)};
}
