#include "facts/closed_forms.h"

static bool is_one_for_the_launch(const Facts *facts, Value value)
{
    return !(facts->uniformity[value] & VARIES_BY_WORK_ITEM) &&
           !facts->code->blocks[op_of(facts->code, value)->block].loop;
}

bool is_launch_input(const Facts *facts, Value value)
{
    const Op *op = op_of(facts->code, value);
    if (op->opcode == OP_PARAMETER)
        return true;
    const Object *object = op->opcode == OP_LOAD && op->number >= 0
                               ? object_of(facts->code, (size_t)op->number)
                               : NULL;
    bool is_unknown = op->opcode == OP_MIX || (object && object->is_read_only && !object->contents);
    return is_unknown && facts->is_needed[value] && is_one_for_the_launch(facts, value);
}

// Unlike the uniformity, this follows operands alone: a count of the neighbours that lie within
// the host's limits does not grow with those limits.
static bool grows_with_host(const ClosedForms *forms, Value value)
{
    const Code *code = forms->facts->code;
    const Op *op = op_of(code, value);
    if (op->opcode == OP_PARAMETER || (op->opcode >= OP_MIX && op->opcode != OP_PHI))
        return forms->facts->uniformity[value] &
               (VARIES_BY_HOST_VALUE | VARIES_BY_MEMORY | VARIES_BY_OPAQUE);
    if (is_loop_phi(code, value) && forms->is_host_bounded[code->blocks[op->block].loop->index] &&
        loop_step(forms->facts, value))
        return true;
    unsigned count = 0;
    const Value *inputs = op_inputs(code, op, &count);
    for (unsigned i = op->opcode == OP_SELECT; i < count; i++)
        if (forms->grows_with_host[inputs[i]])
            return true;
    return false;
}

static bool mark_host_bounded_loops(ClosedForms *forms)
{
    const Code *code = forms->facts->code;
    bool changed = false;
    for (const Block *block = code->blocks; block < code->blocks + code->block_count; block++) {
        for (const Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
            // `a && b` is a choice between truth values, which operands alone do not show.
            bool is_hosts = op_of(code, edge->condition)->opcode == OP_PHI
                                ? forms->facts->uniformity[edge->condition] & VARIES_BY_HOST_VALUE
                                : forms->grows_with_host[edge->condition];
            for (const Loop *loop = block->loop;
                 is_hosts && loop && !loop_contains(loop, edge->target); loop = loop->parent) {
                changed |= !forms->is_host_bounded[loop->index];
                forms->is_host_bounded[loop->index] = true;
            }
        }
    }
    return changed;
}

const ClosedForms *find_closed_forms(const Facts *facts)
{
    const Code *code = facts->code;
    ClosedForms *forms = ARENA_NEW(code->arena, ClosedForms, 1);
    *forms = (ClosedForms){facts, ARENA_NEW(code->arena, bool, code->ops->len),
                           ARENA_NEW(code->arena, bool, code->loop_count),
                           ARENA_NEW(code->arena, const Polynomial *, code->ops->len)};
    for (bool changed = true; changed;) {
        changed = mark_host_bounded_loops(forms);
        for (Value value = 1; value < code->ops->len; value++)
            if (facts->is_needed[value] && !forms->grows_with_host[value] &&
                grows_with_host(forms, value))
                changed = forms->grows_with_host[value] = true;
    }
    return forms;
}

static const Polynomial *expanded(const ClosedForms *forms, const Polynomial *polynomial);

// The counter whose last value a phi takes out of a loop, if the host alone says when that ends.
static Value ended_counter(const ClosedForms *forms, Value atom)
{
    const Code *code = forms->facts->code;
    const Op *op = op_of(code, atom);
    if (op->opcode != OP_PHI || code->blocks[op->block].predecessor_count != 1 ||
        code->blocks[op->block].loop || !loop_step(forms->facts, op->inputs[0]))
        return NO_VALUE;
    unsigned loop = code->blocks[op_of(code, op->inputs[0])->block].loop->index;
    return forms->is_host_bounded[loop] && !(forms->facts->loop_exits[loop] & VARIES_BY_WORK_ITEM)
               ? op->inputs[0]
               : NO_VALUE;
}

static const Polynomial *expanded_atom(const ClosedForms *forms, Value atom)
{
    const Code *code = forms->facts->code;
    Value counter = ended_counter(forms, atom);
    atom = counter ? counter : atom;
    const Polynomial *step = loop_step(forms->facts, atom);
    if (!step)
        return polynomial_atom(code->arena, atom);
    Value iteration = code->ops->len + code->blocks[op_of(code, atom)->block].loop->index;
    return polynomial_add(code->arena, closed_form(forms, loop_start(code, atom)),
                          polynomial_multiply(code->arena, expanded(forms, step),
                                              polynomial_atom(code->arena, iteration)),
                          1);
}

static const Polynomial *expanded(const ClosedForms *forms, const Polynomial *polynomial)
{
    Arena *arena = forms->facts->code->arena;
    bool has_counter = false;
    FOR_EACH_TERM (term, polynomial)
        FOR_EACH_ATOM (atom, term)
            has_counter |= loop_start(forms->facts->code, *atom) || ended_counter(forms, *atom);
    if (!has_counter)
        return polynomial;
    const Polynomial *sum = polynomial_constant(arena, 0);
    FOR_EACH_TERM (term, polynomial) {
        const Polynomial *product = polynomial_constant(arena, term->coefficient);
        FOR_EACH_ATOM (atom, term)
            product = polynomial_multiply(arena, product, expanded_atom(forms, *atom));
        sum = polynomial_add(arena, sum, product, 1);
    }
    return sum;
}

const Polynomial *closed_form(const ClosedForms *forms, Value value)
{
    if (!forms->known[value]) {
        // Where a jump enters a loop from the side, a counter's start can lead back to it.
        forms->known[value] = polynomial_atom(forms->facts->code->arena, value);
        // Only the values that addresses and loops need have a polynomial.
        const Polynomial *plain = forms->facts->polynomials[value];
        const Polynomial *form = plain ? expanded(forms, plain) : NULL;
        forms->known[value] = form ? form : forms->known[value];
    }
    return forms->known[value];
}

bool is_symbol(const ClosedForms *forms, Value atom)
{
    const Loop *loop = counted_loop(forms->facts->code, atom);
    return loop ? forms->is_host_bounded[loop->index]
                : forms->grows_with_host[atom] && is_one_for_the_launch(forms->facts, atom);
}

bool hides_host_values(const ClosedForms *forms, const Polynomial *form)
{
    FOR_EACH_TERM (term, form)
        FOR_EACH_ATOM (atom, term)
            if (!counted_loop(forms->facts->code, *atom) && forms->grows_with_host[*atom] &&
                !is_symbol(forms, *atom))
                return true;
    return false;
}

bool has_loaded_atom(const ClosedForms *forms, const Polynomial *form)
{
    FOR_EACH_TERM (term, form)
        FOR_EACH_ATOM (atom, term)
            if (!counted_loop(forms->facts->code, *atom) &&
                forms->facts->uniformity[*atom] & VARIES_BY_MEMORY && !is_symbol(forms, *atom))
                return true;
    return false;
}

// `group * size + local_id < n` limits no local id, since it has a variable that the form lacks.
static bool limits_form(const ClosedForms *forms, Value condition, const Polynomial *form,
                        unsigned depth)
{
    const Code *code = forms->facts->code;
    const Op *test = op_of(code, condition);
    if (!(forms->facts->uniformity[condition] & VARIES_BY_HOST_VALUE))
        return false;
    if (!is_inequality(test->opcode)) {
        unsigned count = 0;
        const Value *inputs = op_inputs(code, test, &count);
        for (unsigned i = 0; i < count && depth > 0 && test->bits == 1; i++)
            if (limits_form(forms, inputs[i], form, depth - 1))
                return true;
        return false;
    }
    bool shares_variable = false;
    for (int side = 0; side < 2; side++) {
        FOR_EACH_TERM (term, closed_form(forms, test->operands[side])) {
            FOR_EACH_ATOM (atom, term) {
                bool varies =
                    counted_loop(code, *atom) || !is_one_for_the_launch(forms->facts, *atom);
                bool is_host_loop = counted_loop(code, *atom) && is_symbol(forms, *atom);
                if (varies && !has_atom(form, *atom) &&
                    (is_host_loop || opcode_of_atom(code, *atom) == OP_GROUP_ID))
                    return false;
                shares_variable |= varies && has_atom(form, *atom);
            }
        }
    }
    return shares_variable;
}

bool is_limited_by_host(const ClosedForms *forms, const Control *control, const Polynomial *form,
                        unsigned block)
{
    const Code *code = forms->facts->code;
    if (!(control_of(forms->facts, block) & VARIES_BY_HOST_VALUE))
        return false;
    g_autofree bool *deciders = g_new0(bool, code->block_count);
    mark_deciders(control, block, deciders);
    for (unsigned b = 0; b < code->block_count; b++)
        if (deciders[b] && limits_form(forms, code->blocks[b].edges[0].condition, form, 3))
            return true;
    return false;
}

bool has_atom(const Polynomial *form, Value atom)
{
    FOR_EACH_TERM (term, form)
        FOR_EACH_ATOM (factor, term)
            if (*factor == atom)
                return true;
    return false;
}
