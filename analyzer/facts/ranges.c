// The range of a value, and so how far into its buffer an access can go: intervals, narrowed by the
// tests that guard a block and by the trip counts of loops.
#include "facts/facts.h"

#include <math.h>

typedef struct {
    const Facts *facts;
    unsigned steps;
} Query;

static const Interval anything = {-INFINITY, INFINITY};

static Interval interval_at(Query *query, Value value, unsigned block);

static Interval hull(Interval a, Interval b)
{
    return (Interval){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static double times(double a, double b)
{
    return a == 0 || b == 0 ? 0 : a * b;
}

static Interval product(Interval a, Interval b)
{
    double ends[] = {times(a.low, b.low), times(a.low, b.high), times(a.high, b.low),
                     times(a.high, b.high)};
    Interval result = {ends[0], ends[0]};
    for (int i = 1; i < 4; i++)
        result = hull(result, (Interval){ends[i], ends[i]});
    return result;
}

// The test that lets a loop go on, with `a && b` standing for either of its parts.
static void collect_tests(const Code *code, Value condition, GArray *tests)
{
    const Op *op = op_of(code, condition);
    if (op->opcode == OP_AND && op->bits == 1) {
        collect_tests(code, op->operands[0], tests);
        collect_tests(code, op->operands[1], tests);
    } else if (op->opcode == OP_PHI && !is_loop_phi(code, condition)) {
        const Block *block = &code->blocks[op->block];
        unsigned last = block->predecessor_count - 1;
        for (unsigned p = 0; p < last; p++)
            if (op_of(code, op->inputs[p])->opcode != OP_CONSTANT ||
                op_of(code, op->inputs[p])->number)
                return;
        collect_tests(code, op->inputs[last], tests);
        const Block *first = &code->blocks[block->predecessors[0]];
        for (unsigned e = 0; last > 0 && e < first->edge_count; e++)
            if (first->edges[e].target != op->block)
                collect_tests(code, first->edges[e].condition, tests);
    } else if (is_inequality(op->opcode) || op->opcode == OP_NE) {
        g_array_append_val(tests, condition);
    }
}

// How often `test`, on `counter` plus a constant, can hold.
static double passes_of(Query *query, const Op *test, int side, const Loop *loop)
{
    const Facts *facts = query->facts;
    const Polynomial *polynomial = facts->polynomials[test->operands[side]];
    Value counter = polynomial->count ? polynomial->terms[0].atoms[0] : NO_VALUE;
    int64_t offset = polynomial_coefficient(polynomial, NO_VALUE);
    int64_t step = 0;
    if (polynomial_coefficient(polynomial, counter) != 1 ||
        polynomial->count != 1U + (offset != 0) ||
        op_of(facts->code, counter)->block != loop->header ||
        !polynomial_is_constant(loop_step(facts, counter), &step) || step == 0 ||
        (test->opcode != OP_NE && (step > 0) != (side == 0)) ||
        op_of(facts->code, test->operands[!side])->block >= loop->header)
        return INFINITY;
    unsigned before = facts->code->blocks[loop->header].dominator;
    Interval start = interval_at(query, loop_start(facts->code, counter), before);
    Interval limit = interval_at(query, test->operands[!side], before);
    double distance = step > 0 ? limit.high - start.low - (double)offset
                               : start.high + (double)offset - limit.low;
    distance += test->opcode == OP_SLE || test->opcode == OP_ULE;
    return fmax(ceil(distance / fabs((double)step)), 0);
}

// How many iterations can have been finished when `block` runs.
static double iterations_before(Query *query, const Loop *loop, unsigned block)
{
    const Code *code = query->facts->code;
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(Value));
    for (unsigned e = 0; e < code->blocks[loop->test].edge_count; e++)
        if (loop_contains(loop, code->blocks[loop->test].edges[e].target))
            collect_tests(code, code->blocks[loop->test].edges[e].condition, tests);
    double passes = INFINITY;
    for (unsigned i = 0; i < tests->len; i++)
        for (int side = 0; side < 2; side++)
            passes = fmin(
                passes, passes_of(query, op_of(code, g_array_index(tests, Value, i)), side, loop));
    return fmax(passes - (block > loop->test && block <= loop->last), 0);
}

static Interval interval_of_phi(Query *query, Value value, unsigned block)
{
    const Code *code = query->facts->code;
    const Op *op = op_of(code, value);
    const Block *home = &code->blocks[op->block];
    if (is_loop_phi(code, value)) {
        int64_t step = 0;
        if (!polynomial_is_constant(loop_step(query->facts, value), &step))
            return anything;
        Interval start = interval_at(query, loop_start(code, value), home->dominator);
        Interval moved = product((Interval){0, iterations_before(query, home->loop, block)},
                                 (Interval){(double)step, (double)step});
        return (Interval){start.low + moved.low, start.high + moved.high};
    }
    Interval result = {INFINITY, -INFINITY};
    for (unsigned p = 0; p < home->predecessor_count; p++)
        result = hull(result, interval_at(query, op->inputs[p], home->predecessors[p]));
    return result;
}

// A wide value of which nothing is known from below comes from the host, and is no negative index.
static Interval as_unsigned(Interval a, unsigned bits)
{
    if (a.low >= 0)
        return a;
    return (Interval){0, bits > 8 && isinf(a.low) ? a.high : exp2(bits) - 1};
}

// Narrow types wrap around in earnest. Indices of 32 bits and more are taken not to.
static Interval wrapped(Interval a, unsigned bits)
{
    double half = exp2(bits - 1.0);
    return bits >= 32 || (a.low >= -half && a.high < half) ? a : (Interval){-half, half - 1};
}

static Interval quotient(Interval a, Interval b, double (*rounding)(double))
{
    if (b.low < 1)
        return anything;
    return (Interval){rounding(a.low / (a.low < 0 ? b.low : b.high)),
                      rounding(a.high / (a.high < 0 ? b.high : b.low))};
}

static Interval interval_of_id(const Launch *launch, const Op *op)
{
    if (op->opcode == OP_LANE_ID)
        return (Interval){0, launch->sub_group_size_is_required ? launch->sub_group_size - 1.0
                                                                : INFINITY};
    if (op->opcode >= OP_LOCAL_SIZE && op->opcode <= OP_GLOBAL_SIZE)
        return (Interval){1, INFINITY};
    if (op->opcode == OP_WARP_ID || !launch->is_stated)
        return (Interval){0, INFINITY};
    double items = launch->local_size[op->number];
    double all = launch->global_size[0] ? (double)launch->global_size[op->number] : INFINITY;
    return (Interval){0, (op->opcode == OP_LOCAL_ID ? items : ceil(all / items)) - 1};
}

static Interval interval_of_arithmetic(const Op *op, Interval a, Interval b)
{
    switch (op->opcode) {
    case OP_ADD:
        return (Interval){a.low + b.low, a.high + b.high};
    case OP_SUB:
        return (Interval){a.low - b.high, a.high - b.low};
    case OP_MUL:
        return product(a, b);
    case OP_SDIV:
    case OP_UDIV:
        return quotient(op->opcode == OP_UDIV ? as_unsigned(a, op->bits) : a, b, trunc);
    case OP_LSHR:
    case OP_ASHR:
        return quotient(op->opcode == OP_LSHR ? as_unsigned(a, op->bits) : a,
                        (Interval){exp2(b.low), exp2(b.high)}, floor);
    case OP_SHL:
        return b.low >= 0 && b.high < op->bits - 1
                   ? product(a, (Interval){exp2(b.low), exp2(b.high)})
                   : anything;
    case OP_OR:
    case OP_XOR:
        return a.low >= 0 && b.low >= 0
                   ? (Interval){0, exp2(ceil(log2(fmax(a.high, b.high) + 1))) - 1}
                   : anything;
    case OP_SREM:
    case OP_UREM:
        return (Interval){a.low >= 0 || op->opcode == OP_UREM ? 0 : 1 - b.high,
                          a.low >= 0 ? fmin(a.high, b.high - 1) : b.high - 1};
    case OP_AND:
        return a.low < 0 && b.low < 0 ? anything
                                      : (Interval){0, fmin(a.low < 0 ? INFINITY : a.high,
                                                           b.low < 0 ? INFINITY : b.high)};
    case OP_UMIN:
        return (Interval){fmin(as_unsigned(a, op->bits).low, as_unsigned(b, op->bits).low),
                          fmin(as_unsigned(a, op->bits).high, as_unsigned(b, op->bits).high)};
    case OP_SMIN:
        return (Interval){fmin(a.low, b.low), fmin(a.high, b.high)};
    case OP_SMAX:
    case OP_UMAX:
        return (Interval){fmax(a.low, b.low), fmax(a.high, b.high)};
    case OP_RESIZE:
        return a;
    case OP_ZEXT:
        return as_unsigned(a, (unsigned)op->number);
    default:
        return anything;
    }
}

static Interval interval_of(Query *query, Value value, unsigned block)
{
    const Op *op = op_of(query->facts->code, value);
    if (op->is_float || !value || query->steps++ > RANGE_STEP_BUDGET)
        return anything;
    if (op->opcode == OP_CONSTANT || op->opcode == OP_OBJECT) {
        double number = op->opcode == OP_CONSTANT ? (double)op->number : 0;
        return (Interval){number, number};
    }
    if (op->opcode == OP_PHI)
        return interval_of_phi(query, value, block);
    if (op->opcode == OP_SELECT)
        return hull(interval_at(query, op->operands[1], block),
                    interval_at(query, op->operands[2], block));
    if (op->opcode >= OP_LOCAL_ID && op->opcode <= OP_WARP_ID)
        return interval_of_id(query->facts->launch, op);
    if (!is_computable(op->opcode))
        return anything;
    Interval result = interval_of_arithmetic(op, interval_at(query, op->operands[0], block),
                                             interval_at(query, op->operands[1], block));
    // Infinities that cancel say nothing.
    return wrapped((Interval){isnan(result.low) ? -INFINITY : result.low,
                              isnan(result.high) ? INFINITY : result.high},
                   op->bits);
}

static Interval narrowed(Query *query, Interval interval, Value value, const Op *test,
                         unsigned block)
{
    if (!is_inequality(test->opcode))
        return interval;
    double gap = test->opcode == OP_SLT || test->opcode == OP_ULT;
    if (test->operands[0] == value)
        interval.high =
            fmin(interval.high, interval_at(query, test->operands[1], block).high - gap);
    else if (test->operands[1] == value)
        interval.low = fmax(interval.low, interval_at(query, test->operands[0], block).low + gap);
    return interval;
}

static Interval interval_at(Query *query, Value value, unsigned block)
{
    const Code *code = query->facts->code;
    Interval interval = interval_of(query, value, block);
    if (interval.low == interval.high || query->steps > RANGE_STEP_BUDGET)
        return interval;
    for (unsigned b = block; b > op_of(code, value)->block; b = code->blocks[b].dominator)
        interval = narrowed(query, interval, value, op_of(code, entry_condition(code, b)),
                            code->blocks[b].dominator);
    return interval;
}

Interval value_range(const Facts *facts, Value value, unsigned block)
{
    return interval_at(&(Query){facts, 0}, value, block);
}

Footprint site_footprint(const Facts *facts, const Site *site)
{
    Interval interval = value_range(facts, site->address, site->block);
    bool is_bounded = interval.high < 0x1p62;
    double end = is_bounded ? interval.high : interval.low;
    return (Footprint){is_bounded, (uint64_t)fmin(fmax(end, 0), 0x1p62) + site->size};
}

double most_iterations(const Facts *facts, const Loop *loop, unsigned block)
{
    return iterations_before(&(Query){facts, 0}, loop, block);
}

bool may_repeat(const Facts *facts, unsigned block)
{
    return most_iterations(facts, facts->code->blocks[block].loop, block) > 0;
}
