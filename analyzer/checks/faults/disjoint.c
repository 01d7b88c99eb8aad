// Clears the usual pairs without a replay. What a product of symbols multiplies is a number of its
// own, and equal addresses agree in each. They cannot if one such number is always larger. And if
// each id in a number steps further than all the smaller steps together can go, like its digits,
// then equal numbers mean equal ids.
#include "checks/faults/inquiry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    DIGIT_KNOWN, // a number, or a multiple of one variable
    DIGIT_ALIKE, // not known, but the same for both work-items
    DIGIT_UNKNOWN,
} DigitKind;

typedef struct {
    Value symbols[MAX_DEGREE];
    DigitKind kind;
    Value variable;
    double step, most; // the variable goes from 0 to `most`
    bool is_negative;
} Digit;

typedef struct {
    Digit digits[MAX_TERMS];
    unsigned count;
} Digits;

typedef struct {
    const Inquiry *inquiry;
    const Site *a, *b;
    bool between_groups;
    bool repeats; // loops of known step run twice
} Pair;

static double groups_along(const Inquiry *inquiry, unsigned d)
{
    uint64_t stated = inquiry->facts->launch->global_size[d];
    if (stated)
        return ceil((double)stated / inquiry->shape[d]);
    return inquiry->code->dimensions_across_groups & 1U << d && !inquiry->is_one_group ? 2 : 1;
}

static double most_of(Pair pair, Value variable)
{
    const Inquiry *inquiry = pair.inquiry;
    const Loop *loop = counted_loop(inquiry->code, variable);
    if (loop)
        return is_symbol(inquiry->forms, variable)
                   ? 1
                   : fmax(most_iterations(inquiry->facts, loop, pair.a->block),
                          most_iterations(inquiry->facts, loop, pair.b->block));
    const Op *op = op_of(inquiry->code, variable);
    return (op->opcode == OP_LOCAL_ID ? inquiry->shape[op->number]
                                      : groups_along(inquiry, (unsigned)op->number)) -
           1;
}

// Whichever of several buffers it is, it adds nothing to the offset.
static bool chooses_object(Pair pair, Value atom)
{
    if (pair.a->object_count == 1 && pair.b->object_count == 1)
        return false;
    Interval offset =
        value_range(pair.inquiry->facts, atom, op_of(pair.inquiry->code, atom)->block);
    return offset.low == 0 && offset.high == 0;
}

static Digit read_digit(Pair pair, const Term *term)
{
    const Inquiry *inquiry = pair.inquiry;
    Digit digit = {.step = fabs((double)term->coefficient), .is_negative = term->coefficient < 0};
    bool is_taken_at_value = pair.repeats && (has_known_step(inquiry, pair.a, term) ||
                                              has_known_step(inquiry, pair.b, term));
    unsigned symbol_count = 0;
    FOR_EACH_ATOM (atom, term) {
        const Loop *loop = counted_loop(inquiry->code, *atom);
        const Op *op = op_of(inquiry->code, loop ? NO_VALUE : *atom);
        unsigned d = (unsigned)op->number;
        DigitKind kind = DIGIT_KNOWN;
        if (is_symbol(inquiry->forms, *atom) &&
            !(loop ? is_taken_at_value : inquiry->is_relative[*atom])) {
            digit.symbols[symbol_count++] = loop ? inquiry->code->ops->len : *atom;
            kind = loop ? DIGIT_UNKNOWN : DIGIT_KNOWN;
        } else if (op->opcode >= OP_LOCAL_SIZE && op->opcode <= OP_GLOBAL_SIZE) {
            digit.step *= (op->opcode == OP_GROUP_COUNT ? 1 : inquiry->shape[d]) *
                          (op->opcode == OP_LOCAL_SIZE ? 1 : groups_along(inquiry, d));
        } else if (loop || op->opcode == OP_LOCAL_ID ||
                   (op->opcode == OP_GROUP_ID && pair.between_groups)) {
            kind = digit.variable ? DIGIT_UNKNOWN : DIGIT_KNOWN;
            digit.variable = *atom;
            digit.most = most_of(pair, *atom);
        } else {
            bool differs = inquiry->facts->uniformity[*atom] & VARIES_BY_WORK_ITEM &
                           ~(pair.between_groups ? 0 : VARIES_BY_GROUP);
            differs |= inquiry->code->blocks[op->block].loop != NULL;
            kind = differs && !chooses_object(pair, *atom) ? DIGIT_UNKNOWN : DIGIT_ALIKE;
        }
        digit.kind = MAX(digit.kind, kind);
    }
    if (digit.kind == DIGIT_ALIKE && digit.variable)
        digit.kind = DIGIT_UNKNOWN;
    return digit;
}

static void read_digits(Pair pair, const Polynomial *form, Digits *digits)
{
    digits->count = 0;
    FOR_EACH_TERM (term, form)
        digits->digits[digits->count++] = read_digit(pair, term);
}

static bool is_of(const Digit *digit, const Value symbols[MAX_DEGREE])
{
    return memcmp(digit->symbols, symbols, sizeof digit->symbols) == 0;
}

static int in_rising_steps(const void *left, const void *right)
{
    const Digit *a = left;
    const Digit *b = right;
    int order = memcmp(a->symbols, b->symbols, sizeof a->symbols);
    return order ? order : (a->step > b->step) - (a->step < b->step);
}

// A bit for each dimension whose id of that kind equal addresses give away. Those in `all` are
// known to be equal.
static unsigned ids_given_away(const Code *code, const Digit *digits, unsigned count, double width,
                               Opcode kind, unsigned all)
{
    unsigned known = all;
    unsigned in_number = 0;
    double span = 0;
    for (const Digit *digit = digits; digit < digits + count; digit++) {
        if (digit == digits ||
            memcmp(digit->symbols, digit[-1].symbols, sizeof digit->symbols) != 0) {
            all |= in_number;
            in_number = 0;
            span = digit->symbols[0] ? 1 : width;
        }
        unsigned id = opcode_of_atom(code, digit->variable) == kind
                          ? 1U << op_of(code, digit->variable)->number
                          : 0;
        if (id & known)
            continue;
        in_number = digit->step < span ? 0 : in_number | id;
        span += digit->step * digit->most;
    }
    all |= in_number;
    return all == known ? all : ids_given_away(code, digits, count, width, kind, all);
}

// The value that a condition confines to 0, as in `x == 0` or `x < 1`, if that is never negative.
static Value held_at_zero(const Code *code, Value condition)
{
    const Op *test = op_of(code, condition);
    const Op *limit = op_of(code, test->operands[1]);
    bool is_strict = test->opcode == OP_SLT || test->opcode == OP_ULT;
    return (test->opcode == OP_EQ || is_inequality(test->opcode)) && limit->opcode == OP_CONSTANT &&
                   limit->number == is_strict && op_of(code, test->operands[0])->bits >= 32
               ? test->operands[0]
               : NO_VALUE;
}

// A bit for each dimension whose id of that kind is 0 whenever the block runs.
static unsigned ids_at_zero(const Inquiry *inquiry, unsigned block, Opcode kind)
{
    const Code *code = inquiry->code;
    unsigned ids = 0;
    for (; block > 0; block = code->blocks[block].dominator) {
        Value value = held_at_zero(code, entry_condition(code, block));
        if (!value)
            continue;
        // A sum of ids is 0 only if each is.
        unsigned in_sum = 0;
        bool is_sum_of_ids = true;
        FOR_EACH_TERM (term, closed_form(inquiry->forms, value)) {
            is_sum_of_ids &= term->coefficient > 0;
            unsigned id_count = 0;
            FOR_EACH_ATOM (atom, term) {
                Opcode opcode = opcode_of_atom(code, *atom);
                is_sum_of_ids &= opcode >= OP_LOCAL_ID && opcode <= OP_GLOBAL_SIZE;
                id_count += opcode == OP_LOCAL_ID || opcode == OP_GROUP_ID;
                in_sum |= opcode == kind ? 1U << op_of(code, *atom)->number : 0;
            }
            is_sum_of_ids &= id_count == 1;
        }
        ids |= is_sum_of_ids ? in_sum : 0;
    }
    return ids;
}

static bool have_apart_ranges(const Facts *facts, const Site *a, const Site *b)
{
    if (a->object_count > 1 || b->object_count > 1)
        return false;
    Interval first = value_range(facts, a->address, a->block);
    Interval second = value_range(facts, b->address, b->block);
    return first.high + a->size <= second.low || second.high + b->size <= first.low;
}

// The digits of the first address, of the second, and of the second less the first.
enum { FIRST, SECOND, DIFFERENCE, SIDES };

// By how much the number that `symbols` multiply can be larger in the second address.
static Interval distance_of(const Digits sides[SIDES], const Value symbols[MAX_DEGREE])
{
    Interval distance = {0, 0};
    for (int side = 0; side < SIDES; side++) {
        for (const Digit *digit = sides[side].digits;
             digit < sides[side].digits + sides[side].count; digit++) {
            if (!is_of(digit, symbols))
                continue;
            if (digit->kind == DIGIT_UNKNOWN || (digit->kind == DIGIT_ALIKE && side == DIFFERENCE))
                return (Interval){-INFINITY, INFINITY};
            double step = digit->is_negative != (side == FIRST) ? -digit->step : digit->step;
            if (side == DIFFERENCE && !digit->variable)
                distance = (Interval){distance.low + step, distance.high + step};
            else if (side != DIFFERENCE && digit->variable)
                *(step < 0 ? &distance.low : &distance.high) += step * digit->most;
        }
    }
    return distance;
}

static bool has_number_that_differs(Pair pair, const Digits sides[SIDES])
{
    for (unsigned i = 0; i < sides[DIFFERENCE].count; i++) {
        const Value *symbols = sides[DIFFERENCE].digits[i].symbols;
        Interval distance = distance_of(sides, symbols);
        if (symbols[0] ? distance.low > 0 || distance.high < 0
                       : distance.low >= pair.a->size || -distance.high >= pair.b->size)
            return true;
    }
    return false;
}

// Whether both addresses have the same digits in that number, and all are understood. A constant
// does not count.
static bool is_shared_number(const Digits sides[SIDES], const Polynomial *difference,
                             const Value symbols[MAX_DEGREE])
{
    for (unsigned i = 0; i < sides[FIRST].count; i++)
        if (sides[FIRST].digits[i].kind == DIGIT_UNKNOWN && is_of(&sides[FIRST].digits[i], symbols))
            return false;
    for (unsigned i = 0; i < difference->count; i++)
        if (difference->terms[i].atoms[0] && is_of(&sides[DIFFERENCE].digits[i], symbols))
            return false;
    return true;
}

static bool have_apart_digits(Pair pair, const Polynomial *const forms[SIDES])
{
    const Inquiry *inquiry = pair.inquiry;
    Digits sides[SIDES];
    for (int side = 0; side < SIDES; side++)
        read_digits(pair, forms[side], &sides[side]);
    if (has_number_that_differs(pair, sides))
        return true;
    Digit digits[MAX_TERMS];
    unsigned count = 0;
    for (const Digit *digit = sides[FIRST].digits; digit < sides[FIRST].digits + sides[FIRST].count;
         digit++)
        if (digit->variable && digit->most > 0 &&
            is_shared_number(sides, forms[DIFFERENCE], digit->symbols))
            digits[count++] = *digit;
    qsort(digits, count, sizeof *digits, in_rising_steps);
    double distance = (double)polynomial_coefficient(forms[DIFFERENCE], NO_VALUE);
    double width = fmax(distance + pair.b->size, pair.a->size - distance);
    Opcode kind = pair.between_groups ? OP_GROUP_ID : OP_LOCAL_ID;
    unsigned given_away = ids_given_away(inquiry->code, digits, count, width, kind,
                                         ids_at_zero(inquiry, pair.a->block, kind) &
                                             ids_at_zero(inquiry, pair.b->block, kind));
    for (unsigned d = 0; d < 3; d++)
        if ((pair.between_groups ? groups_along(inquiry, d) : inquiry->shape[d]) > 1 &&
            !(given_away & 1U << d))
            return false;
    return true;
}

static bool steps_in_a_loop(const Inquiry *inquiry, const Site *site, const Polynomial *form)
{
    FOR_EACH_TERM (term, form)
        if (has_known_step(inquiry, site, term))
            return true;
    return false;
}

bool are_disjoint(const Inquiry *inquiry, const Site *a, const Site *b, bool between_groups)
{
    if (a->copy.count || b->copy.count)
        return false;
    const Polynomial *forms[SIDES] = {closed_form(inquiry->forms, a->address),
                                      closed_form(inquiry->forms, b->address)};
    forms[DIFFERENCE] = polynomial_add(inquiry->code->arena, forms[SECOND], forms[FIRST], -1);
    bool repeats =
        steps_in_a_loop(inquiry, a, forms[FIRST]) || steps_in_a_loop(inquiry, b, forms[SECOND]);
    if (forms[DIFFERENCE] &&
        have_apart_digits((Pair){inquiry, a, b, between_groups, false}, forms) &&
        (!repeats || have_apart_digits((Pair){inquiry, a, b, between_groups, true}, forms)))
        return true;
    return site_object(inquiry->code, a)->size &&
           !polynomials_differ_by_constant(forms[FIRST], forms[SECOND]) &&
           have_apart_ranges(inquiry->facts, a, b);
}
