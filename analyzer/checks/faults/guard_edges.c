// A guard is the kernel's word that it handles a launch that is larger than its data. So it is a
// fault if the guard lets one work-item too many through, or covers only the first of a work-item's
// elements. A stated launch that is rounded up says the same without a guard.
#include "checks/faults/guard.h"

static bool is_global_id(const Facts *facts, const Polynomial *form)
{
    unsigned ids = 0;
    FOR_EACH_TERM (term, form)
        ids += !term->atoms[1] && term->coefficient == 1 &&
               op_of(facts->code, term->atoms[0])->opcode == OP_LOCAL_ID;
    unsigned uniformity = uniformity_of_polynomial(facts, form);
    return ids == 1 && form->count == 2 && uniformity & VARIES_BY_GROUP &&
           !(uniformity & VARIES_BY_HOST_VALUE);
}

// The test that lets work-items in, if it holds their global id below a value of the host's.
static const Op *read_guard(const Findings *findings, unsigned block, Guard *guard)
{
    const Facts *facts = findings->facts;
    const Block *branch = &facts->code->blocks[block];
    for (unsigned e = 0; branch->edge_count == 2 && e < 2; e++) {
        const Op *test = op_of(facts->code, branch->edges[e].condition);
        if (is_inequality(test->opcode) &&
            is_global_id(facts, facts->polynomials[test->operands[0]]) &&
            is_symbol(findings->forms, test->operands[1])) {
            *guard = (Guard){block, branch->edges[e].target, branch->edges[!e].target,
                             test->operands[0], test->operands[1]};
            return test;
        }
    }
    return NULL;
}

// A second test of the position shows a range with both ends given, or an edge that is meant.
static bool is_tested_again(const Facts *facts, Guard guard)
{
    const Code *code = facts->code;
    const Polynomial *position = facts->polynomials[guard.position];
    for (Value value = 1; value < code->ops->len; value++) {
        const Op *test = op_of(code, value);
        bool is_guard = value == code->blocks[guard.block].edges[0].condition ||
                        value == code->blocks[guard.block].edges[1].condition;
        for (int side = 0; !is_guard && facts->is_needed[value] && test->opcode >= OP_EQ &&
                           test->opcode <= OP_ULE && side < 2;
             side++)
            if (polynomials_equal(facts->polynomials[test->operands[side]], position) &&
                facts->uniformity[test->operands[!side]] & VARIES_BY_HOST_VALUE)
                return true;
    }
    return false;
}

static bool is_compared(const Facts *facts, Value atom)
{
    for (Value value = atom; value < facts->code->ops->len; value++) {
        const Op *test = op_of(facts->code, value);
        if (facts->is_needed[value] && test->opcode >= OP_EQ && test->opcode <= OP_ULE &&
            (has_atom(facts->polynomials[test->operands[0]], atom) ||
             has_atom(facts->polynomials[test->operands[1]], atom)))
            return true;
    }
    return false;
}

// Whether the index is the position, plus so many times the size of the launch.
static bool steps_by_launch(const Findings *findings, Guard guard, const Site *site,
                            const Polynomial *index)
{
    const Facts *facts = findings->facts;
    const Polynomial *rest =
        polynomial_add(facts->code->arena, index, facts->polynomials[guard.position], -1);
    if (!rest || rest->count != 1 || rest->terms[0].coefficient <= 0 ||
        facts->code->dimensions_used != 1)
        return false;
    const Loop *loop = facts->code->blocks[site->block].loop;
    bool has_size = false;
    FOR_EACH_ATOM (atom, rest->terms) {
        bool is_size = op_of(facts->code, *atom)->opcode == OP_GLOBAL_SIZE;
        has_size |= is_size;
        if (!is_size && !(loop && loop_start(facts->code, *atom) && may_repeat(facts, site->block)))
            return false;
    }
    return has_size;
}

// Whether some test between the guard and the site looks at a position too.
static bool has_inner_guard(const Facts *facts, Guard guard, unsigned block)
{
    for (unsigned b = facts->code->blocks[block].dominator; b > guard.block;
         b = facts->code->blocks[b].dominator)
        if (facts->code->blocks[b].edge_count > 1 &&
            facts->uniformity[facts->code->blocks[b].edges[0].condition] & VARIES_BY_IDS)
            return true;
    return false;
}

// Whether the index is the position times a value of the host's, plus another dimension's id.
static bool has_as_row(const Facts *facts, Guard guard, const Polynomial *index)
{
    Arena *arena = facts->code->arena;
    unsigned own = facts->uniformity[guard.position] & VARIES_BY_IDS;
    FOR_EACH_TERM (term, index) {
        FOR_EACH_ATOM (atom, term) {
            if (op_of(facts->code, *atom)->opcode != OP_PARAMETER ||
                has_atom(facts->polynomials[guard.length], *atom))
                continue;
            const Polynomial *column =
                polynomial_add(arena, index,
                               polynomial_multiply(arena, facts->polynomials[*atom],
                                                   facts->polynomials[guard.position]),
                               -1);
            if (column && is_global_id(facts, column) &&
                !(uniformity_of_polynomial(facts, column) & own))
                return true;
        }
    }
    return false;
}

// The one block that runs if the guard fails, if it tests another dimension and then joins the
// inside.
static bool has_other_way_in(const Findings *findings, Guard guard, Guard *other)
{
    const Facts *facts = findings->facts;
    return facts->code->blocks[guard.outside].predecessor_count == 1 &&
           read_guard(findings, guard.outside, other) && other->inside == guard.inside &&
           facts->code->blocks[guard.inside].predecessor_count == 2 &&
           !(facts->uniformity[guard.position] & facts->uniformity[other->position] &
             VARIES_BY_IDS);
}

// In `if (x < w || y < h) a[y * w + x]`.
static void check_both_dimensions(Findings *findings, Guard guard)
{
    const Facts *facts = findings->facts;
    Guard other;
    if (!has_other_way_in(findings, guard, &other))
        return;
    for (unsigned s = 0; s < facts->code->sites->len; s++) {
        const Site *site = site_of(facts->code, s);
        const Polynomial *index = dominates(facts->code, guard.inside, site->block) &&
                                          !site->is_collective &&
                                          !has_inner_guard(facts, other, site->block)
                                      ? index_of(facts, site)
                                      : NULL;
        if (index && ((follows_position(facts, guard, index) && has_as_row(facts, other, index)) ||
                      (follows_position(facts, other, index) && has_as_row(facts, guard, index)))) {
            add_with_guard(findings, HAZARD_GUARD_EITHER, site->op, guard, 0);
            return;
        }
    }
}

// Whether the index is `column`, plus `length` times a position, plus what is the same for all.
static bool is_row_length(const Facts *facts, const Polynomial *index, const Term *column,
                          Value length)
{
    bool has_row = false;
    FOR_EACH_TERM (term, index) {
        unsigned others = 0;
        unsigned arguments = 0;
        bool has_length = false;
        FOR_EACH_ATOM (atom, term) {
            has_length |= *atom == length;
            arguments += op_of(facts->code, *atom)->opcode == OP_PARAMETER;
            others |= facts->uniformity[*atom];
        }
        if (term != column && !has_length &&
            (others & VARIES_BY_WORK_ITEM || term->coefficient < 0))
            return false;
        has_row |= has_length && term->coefficient == 1 && arguments == 1 && others & VARIES_BY_IDS;
    }
    return has_row;
}

// In `a[y * w + min(x + 1, w)]`, the clamp is the kernel's word that the column gets that far.
static void check_clamp(Findings *findings, const Site *site)
{
    const Facts *facts = findings->facts;
    const Polynomial *index = site->is_collective || site->is_image ? NULL : index_of(facts, site);
    if (!index || polynomial_coefficient(index, NO_VALUE) != 0)
        return;
    FOR_EACH_TERM (term, index) {
        const Op *clamp = op_of(facts->code, term->atoms[0]);
        for (int side = 0; side < 2 && (clamp->opcode == OP_SMIN || clamp->opcode == OP_UMIN);
             side++) {
            Value length = before_resizing(facts->code, clamp->operands[side]);
            if (term->coefficient != 1 || term->atoms[1] ||
                op_of(facts->code, length)->opcode != OP_PARAMETER ||
                !is_row_length(facts, index, term, length) || is_compared(facts, term->atoms[0]))
                continue;
            Hazard hazard = hazard_at(findings, HAZARD_CLAMP_OFF_BY_ONE, site->op);
            hazard.detail =
                spans_own_name(findings->spans, op_of(facts->code, length)->name, findings->arena);
            g_array_append_val(findings->hazards, hazard);
        }
    }
}

// Then the buffer goes on beyond the limit, which only splits it.
static bool is_accessed_outside(const Code *code, Guard guard, const Site *site)
{
    const Object *object = site_object(code, site);
    for (unsigned i = 0; i < object->sites->len; i++) {
        const Site *other = object_site(code, object, i);
        if (other->address == site->address && is_behind(code, guard.outside, other->block))
            return true;
    }
    return false;
}

static void check_guard(Findings *findings, Guard guard, const Op *test)
{
    const Facts *facts = findings->facts;
    const Polynomial *length = facts->polynomials[guard.length];
    bool includes_length = (test->opcode == OP_SLE || test->opcode == OP_ULE) &&
                           length->count == 1 &&
                           op_of(facts->code, length->terms[0].atoms[0])->opcode == OP_PARAMETER &&
                           !is_tested_again(facts, guard);
    for (unsigned s = 0; s < facts->code->sites->len; s++) {
        const Site *site = site_of(facts->code, s);
        const Polynomial *index =
            is_behind(facts->code, guard.inside, site->block) && !site->is_collective
                ? index_of(facts, site)
                : NULL;
        if (index && includes_length &&
            (follows_position(facts, guard, index) || has_as_row(facts, guard, index)) &&
            !is_accessed_outside(facts->code, guard, site)) {
            add_with_guard(findings, HAZARD_GUARD_OFF_BY_ONE, site->op, guard, 0);
            includes_length = false;
        } else if (index && steps_by_launch(findings, guard, site, index) &&
                   !has_inner_guard(facts, guard, site->block)) {
            add_with_guard(findings, HAZARD_GUARD_FIRST_ONLY, site->op, guard, 0);
        }
    }
}

// In `a[row * 100 + id]` with 128 work-items, the last 28 write into the next row.
static void check_rounded_launch(Findings *findings, const Site *site)
{
    const Facts *facts = findings->facts;
    const Launch *launch = facts->launch;
    int64_t step = step_along(facts, site, 0);
    if (site->kind != KIND_WRITE || site->is_image || !step ||
        !(facts->uniformity[site->address] & VARIES_BY_GROUP) ||
        control_of(facts, site->block) & VARIES_BY_IDS)
        return;
    FOR_EACH_TERM (term, closed_form(findings->forms, site->address)) {
        const Loop *loop = term->atoms[1] ? NULL : counted_loop(facts->code, term->atoms[0]);
        bool is_row = loop ? most_iterations(facts, loop, site->block) > 0
                           : !term->atoms[1] &&
                                 op_of(facts->code, term->atoms[0])->opcode == OP_LOCAL_ID &&
                                 op_of(facts->code, term->atoms[0])->number > 0;
        int64_t row = term->coefficient / step;
        if (!is_row || row <= 1 || (uint64_t)row >= launch->global_size[0] ||
            (uint64_t)row + launch->local_size[0] <= launch->global_size[0])
            continue;
        Hazard hazard = hazard_at(findings, HAZARD_ROW_OVERRUN, site->op);
        hazard.index = (int64_t)launch->global_size[0];
        hazard.limit = row;
        g_array_append_val(findings->hazards, hazard);
        return;
    }
}

void add_guard_edge_hazards(Findings *findings)
{
    const Facts *facts = findings->facts;
    for (unsigned b = 0; b < facts->code->block_count; b++) {
        Guard guard;
        const Op *test = read_guard(findings, b, &guard);
        if (!test)
            continue;
        check_guard(findings, guard, test);
        check_both_dimensions(findings, guard);
    }
    for (unsigned s = 0; s < facts->code->sites->len; s++)
        check_clamp(findings, site_of(facts->code, s));
    for (unsigned s = 0;
         facts->launch->is_stated && facts->launch->global_size[0] && s < facts->code->sites->len;
         s++)
        check_rounded_launch(findings, site_of(facts->code, s));
}
