// The faults, as conditions on two work-items.
#include "ir/events.h"
#include "solver/encoding.h"

#include <string.h>

// A term of a closed form is a product of symbols times a product of the rest.
typedef struct {
    Value symbols[MAX_DEGREE];
    bool is_symbol[MAX_DEGREE]; // by atom
} Monomial;

// The iteration of one loop that the host bounds may equal that of another, so all are one symbol.
static Monomial symbols_of(const Encoding *encoding, const Term *term)
{
    Monomial monomial = {0};
    unsigned count = 0;
    FOR_EACH_ATOM (atom, term) {
        bool is_iteration = counted_loop(encoding->code, *atom);
        const bool *is_relative = encoding->question.is_relative;
        if (!is_symbol(encoding->question.forms, *atom) ||
            (!is_iteration && is_relative && is_relative[*atom]))
            continue;
        monomial.symbols[count++] = is_iteration ? encoding->code->ops->len : *atom;
        monomial.is_symbol[atom - term->atoms] = !is_iteration;
    }
    return monomial;
}

// What multiplies a product of symbols in a closed form.
static Z3_ast coefficient_of(Encoding *encoding, int thread, const Polynomial *form,
                             const Value symbols[MAX_DEGREE])
{
    Z3_ast total = integer(encoding, 0);
    FOR_EACH_TERM (term, form) {
        Monomial monomial = symbols_of(encoding, term);
        if (memcmp(monomial.symbols, symbols, sizeof monomial.symbols) == 0)
            total = sum(encoding, total, encode_term(encoding, thread, term, monomial.is_symbol));
    }
    return total;
}

static Z3_ast bytes_of(Encoding *encoding, int thread, const Site *site)
{
    return site->copy.count
               ? scaled(encoding, encode_integer(encoding, thread, site->copy.count), site->size)
               : integer(encoding, site->size);
}

static void require_overlap(Encoding *encoding, const Site *const sites[2])
{
    const Polynomial *forms[2];
    Z3_ast starts[2];
    for (int t = 0; t < 2; t++) {
        forms[t] = closed_form(encoding->question.forms,
                               sites[t]->copy.count ? sites[t]->copy.start : sites[t]->address);
        starts[t] = coefficient_of(encoding, t, forms[t], (Value[MAX_DEGREE]){0});
    }
    for (int t = 0; t < 2; t++) {
        require(encoding, Z3_mk_lt(encoding->z3, starts[!t],
                                   sum(encoding, starts[t], bytes_of(encoding, t, sites[t]))));
        FOR_EACH_TERM (term, forms[t]) {
            Monomial monomial = symbols_of(encoding, term);
            if (!monomial.symbols[0])
                continue;
            Z3_ast first = coefficient_of(encoding, 0, forms[0], monomial.symbols);
            require(encoding, Z3_mk_eq(encoding->z3, first,
                                       coefficient_of(encoding, 1, forms[1], monomial.symbols)));
        }
    }
}

static Z3_ast is_same_iteration(Encoding *encoding, const Loop *loop, int64_t ahead)
{
    Z3_ast first = encode_iteration(encoding, 0, loop);
    return Z3_mk_eq(encoding->z3, encode_iteration(encoding, 1, loop),
                    sum(encoding, first, integer(encoding, ahead)));
}

// The work-item does not come to the barrier, in no iteration of the loops that lie between `from`
// and it.
static Z3_ast misses_barrier(Encoding *encoding, int thread, unsigned block, unsigned from)
{
    Z3_ast misses = Z3_mk_not(encoding->z3, encode_reach(encoding, thread, block));
    for (const Loop *loop = encoding->code->blocks[block].loop; loop && !loop_contains(loop, from);
         loop = loop->parent)
        misses = both(
            encoding, misses,
            Z3_mk_eq(encoding->z3, encode_iteration(encoding, thread, loop), integer(encoding, 0)));
    return misses;
}

static bool has_fence(const Code *code, const Loop *loop, AddressSpace space)
{
    for (unsigned e = 0; e < code->events->len; e++)
        if (orders_accesses(code, event_of(code, e), space) &&
            loop_contains(loop, op_of(code, event_of(code, e)->op)->block))
            return true;
    return false;
}

// No barrier lies on the way from work-item `first`'s site to the other's, which goes once round
// `wrapped` unless that is null.
static Z3_ast is_unordered(Encoding *encoding, const Site *const sites[2], int first,
                           const Loop *wrapped)
{
    const Code *code = encoding->code;
    const Site *from = sites[first];
    const Site *to = sites[!first];
    AddressSpace space = site_object(code, from)->space;
    Z3_ast all =
        wrapped ? is_same_iteration(encoding, wrapped, first ? -1 : 1) : Z3_mk_true(encoding->z3);
    for (const Loop *loop = wrapped ? wrapped->parent : code->blocks[from->block].loop; loop;
         loop = loop->parent)
        if (loop_contains(loop, to->block) && has_fence(code, loop, space))
            all = both(encoding, all, is_same_iteration(encoding, loop, 0));
    for (unsigned e = 0; e < code->events->len; e++) {
        Value barrier = event_of(code, e)->op;
        unsigned block = op_of(code, barrier)->block;
        if (!orders_accesses(code, event_of(code, e), space) ||
            (wrapped && !loop_contains(wrapped, block)))
            continue;
        if (barrier > from->op && (wrapped || barrier < to->op))
            all = both(encoding, all, misses_barrier(encoding, first, block, from->block));
        if (barrier < to->op && (wrapped || barrier > from->op))
            all = both(
                encoding, all,
                misses_barrier(encoding, !first, block, wrapped ? wrapped->header : from->block));
        // A loop that the other enters on its way must not have gone round past a barrier.
        for (const Loop *loop = code->blocks[to->block].loop;
             loop && loop != wrapped && (wrapped || !loop_contains(loop, from->block));
             loop = loop->parent)
            if (loop_contains(loop, block) && dominates(code, block, loop->last))
                all = both(encoding, all,
                           Z3_mk_eq(encoding->z3, encode_iteration(encoding, !first, loop),
                                    integer(encoding, 0)));
    }
    return all;
}

static void require_no_barrier_between(Encoding *encoding, const Site *const sites[2])
{
    const Code *code = encoding->code;
    Z3_ast any = is_unordered(encoding, sites, sites[0]->op > sites[1]->op, NULL);
    for (const Loop *loop = code->blocks[sites[0]->block].loop; loop; loop = loop->parent)
        for (int first = 0; first < 2; first++)
            if (loop_contains(loop, sites[1]->block) &&
                has_fence(code, loop, site_object(code, sites[0])->space))
                any = either(encoding, any, is_unordered(encoding, sites, first, loop));
    require(encoding, any);
}

static Z3_ast differ(const Encoding *encoding, const Z3_ast a[3], const Z3_ast b[3])
{
    Z3_ast any = Z3_mk_false(encoding->z3);
    for (int d = 0; d < 3; d++)
        any = either(encoding, any, Z3_mk_not(encoding->z3, Z3_mk_eq(encoding->z3, a[d], b[d])));
    return any;
}

// Under `if (local_id < n)`, a race that only a high id has would be no finding.
static void require_small_ids_if_limited(Encoding *encoding, int thread, const Site *site)
{
    const Question *question = &encoding->question;
    if (!is_limited_by_host(question->forms, question->control,
                            closed_form(question->forms, site->address), site->block))
        return;
    for (int d = 0; d < 3; d++)
        require(encoding,
                within(encoding, encoding->threads[thread].local_id[d], 0, TINY_GROUP - 1));
}

Answer find_race(Solver *solver, Question question, const Site *a, const Site *b,
                 bool between_groups, Inputs *witness)
{
    // Groups that meet only in a large launch show what the kernel needs, and no fault.
    Encoding *encoding =
        encoding_new(solver, question, !between_groups, between_groups ? 2 : MOST_SOLVED_GROUPS);
    const Thread *threads = encoding->threads;
    const Site *const sites[] = {a, b};
    for (int t = 0; t < 2; t++) {
        require(encoding, encode_reach(encoding, t, sites[t]->block));
        require_small_ids_if_limited(encoding, t, sites[t]);
    }
    require_overlap(encoding, sites);
    if (between_groups) {
        require(encoding, differ(encoding, threads[0].group_id, threads[1].group_id));
    } else {
        require(encoding, differ(encoding, threads[0].local_id, threads[1].local_id));
        require_no_barrier_between(encoding, sites);
    }
    return encoding_solve(encoding, witness);
}

Answer find_divergence(Solver *solver, Question question, const Event *event, Inputs *witness)
{
    Encoding *encoding = encoding_new(solver, question, true, MOST_SOLVED_GROUPS);
    Z3_context z3 = encoding->z3;
    unsigned block = op_of(encoding->code, event->op)->block;
    for (const Loop *loop = encoding->code->blocks[block].loop; loop; loop = loop->parent)
        require(encoding, is_same_iteration(encoding, loop, 0));
    require(encoding,
            differ(encoding, encoding->threads[0].local_id, encoding->threads[1].local_id));
    require(encoding, encode_reach(encoding, 0, block));
    require(encoding, Z3_mk_not(z3, encode_reach(encoding, 1, block)));
    Z3_ast lanes = integer(encoding, encoding->facts->launch->sub_group_size);
    if (needs_whole_sub_group(event))
        require(encoding, Z3_mk_eq(z3, Z3_mk_div(z3, linear_id(encoding, 0), lanes),
                                   Z3_mk_div(z3, linear_id(encoding, 1), lanes)));
    return encoding_solve(encoding, witness);
}

Answer find_outside(Solver *solver, Question question, unsigned block, Value value, int64_t least,
                    int64_t most, Inputs *witness)
{
    Encoding *encoding = encoding_new(solver, question, true, MOST_SOLVED_GROUPS);
    const Polynomial *form = closed_form(question.forms, value);
    Z3_ast offset = integer(encoding, 0);
    FOR_EACH_TERM (term, form)
        if (opcode_of_atom(encoding->code, term->atoms[0]) != OP_OBJECT)
            offset = sum(encoding, offset, encode_term(encoding, 0, term, (bool[MAX_DEGREE]){0}));
    require(encoding, encode_reach(encoding, 0, block));
    require(encoding, Z3_mk_not(encoding->z3, within(encoding, offset, least, most)));
    require(encoding, Z3_mk_eq(encoding->z3, linear_id(encoding, 0), linear_id(encoding, 1)));
    return encoding_solve(encoding, witness);
}

Answer meet_assumptions(Solver *solver, Question question, Inputs *witness)
{
    Encoding *encoding = encoding_new(solver, question, true, MOST_SOLVED_GROUPS);
    // As much of the base as can stay, stays, or else grows.
    for (unsigned i = 0; i < encoding->inputs->len + 3; i++) {
        Value input = i < 3 ? NO_VALUE : g_array_index(encoding->inputs, Value, i - 3);
        if (input &&
            (op_of(encoding->code, input)->is_float || op_of(encoding->code, input)->bits == 1))
            continue;
        Z3_ast term = input ? encoding->threads[0].values[input] : encoding->group_counts[i];
        int64_t wanted =
            input ? question.base->arguments[input] : (int64_t)groups_in_launch(question.base, i);
        Z3_ast wishes[] = {within(encoding, term, wanted, wanted),
                           within(encoding, term, wanted, 2 * wanted)};
        for (size_t w = 0; w < G_N_ELEMENTS(wishes); w++)
            if (Z3_solver_check_assumptions(encoding->z3, encoding->assertions, 1, &wishes[w]) ==
                Z3_L_TRUE)
                require(encoding, wishes[w]);
    }
    return encoding_solve(encoding, witness);
}
