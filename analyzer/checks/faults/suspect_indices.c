// The accesses and subscripts that may leave their array. An index that comes from memory is left
// to the host, which would not pass contents that lead outside.
#include "checks/faults/inquiry.h"

#include <math.h>
#include <string.h>

// Without a subtraction, only a negative argument could lead before the start.
static bool subtracts(const Inquiry *inquiry, const Polynomial *form, unsigned block)
{
    FOR_EACH_TERM (term, form) {
        if (term->coefficient < 0)
            return true;
        FOR_EACH_ATOM (atom, term) {
            if (counted_loop(inquiry->code, *atom) || op_of(inquiry->code, *atom)->opcode < OP_ADD)
                continue;
            const Op *op = op_of(inquiry->code, *atom);
            if (op->opcode == OP_SREM &&
                !subtracts(inquiry, closed_form(inquiry->forms, op->operands[0]), block))
                continue;
            double least = value_range(inquiry->facts, *atom, block).low;
            if (least < 0 && (!isinf(least) || !inquiry->forms->grows_with_host[*atom]))
                return true;
        }
    }
    return false;
}

// By how much a signed comparison holds, which is never negative; null for any other condition.
static const Polynomial *slack_of(const Inquiry *inquiry, Value condition)
{
    Arena *arena = inquiry->code->arena;
    const Op *test = op_of(inquiry->code, condition);
    if (test->opcode != OP_SLT && test->opcode != OP_SLE)
        return NULL;
    const Polynomial *distance =
        polynomial_add(arena, closed_form(inquiry->forms, test->operands[1]),
                       closed_form(inquiry->forms, test->operands[0]), -1);
    return polynomial_add(arena, distance, polynomial_constant(arena, test->opcode == OP_SLT), -1);
}

// How often `slack` must be taken out of `form` for a subtraction to go; 0 if they share none.
static int64_t times_to_cancel(const Polynomial *form, const Polynomial *slack)
{
    FOR_EACH_TERM (term, form)
        FOR_EACH_TERM (other, slack)
            if (term->coefficient < 0 && other->coefficient < 0 &&
                memcmp(term->atoms, other->atoms, sizeof term->atoms) == 0)
                return (term->coefficient + 1) / other->coefficient + 1;
    return 0;
}

// `form` less a multiple of `slack`, by a number or also by a row length, in which a subtraction is
// gone. Null if there is none.
static const Polynomial *without_slack(const Inquiry *inquiry, const Polynomial *form,
                                       const Polynomial *slack)
{
    Arena *arena = inquiry->code->arena;
    int64_t times = times_to_cancel(form, slack);
    if (times)
        return polynomial_add(arena, form, slack, -times);
    FOR_EACH_TERM (term, form) {
        FOR_EACH_ATOM (atom, term) {
            if (term->coefficient > 0 || opcode_of_atom(inquiry->code, *atom) != OP_PARAMETER)
                continue;
            const Polynomial *rows =
                polynomial_multiply(arena, slack, polynomial_atom(arena, *atom));
            times = rows ? times_to_cancel(form, rows) : 0;
            if (times)
                return polynomial_add(arena, form, rows, -times);
        }
    }
    return NULL;
}

// As in `if (x >= radius) a[x - radius]`. Up to `depth` guards may share the work.
static bool is_guarded_from_below(const Inquiry *inquiry, const Polynomial *form, unsigned block,
                                  const GPtrArray *slacks, unsigned depth)
{
    if (!subtracts(inquiry, form, block))
        return true;
    for (unsigned i = 0; depth > 0 && i < slacks->len; i++) {
        const Polynomial *rest = without_slack(inquiry, form, slacks->pdata[i]);
        if (rest && is_guarded_from_below(inquiry, rest, block, slacks, depth - 1))
            return true;
    }
    return false;
}

// As in `if (x >= radius) a[x - radius - 1]`.
static bool is_negative_at_edge(const Inquiry *inquiry, const Polynomial *form,
                                const Polynomial *slack)
{
    const Polynomial *rest = without_slack(inquiry, form, slack);
    if (!rest)
        return false;
    FOR_EACH_TERM (term, rest)
        if (term->atoms[0] && opcode_of_atom(inquiry->code, term->atoms[0]) != OP_OBJECT)
            return false;
    return polynomial_coefficient(rest, NO_VALUE) < 0;
}

static void consult_guards(const Inquiry *inquiry, SuspectIndex *suspect, unsigned block)
{
    const Code *code = inquiry->code;
    g_autoptr(GPtrArray) slacks = g_ptr_array_new();
    for (unsigned b = block; b > 0 && slacks->len < MOST_CONSULTED_GUARDS;
         b = code->blocks[b].dominator) {
        const Polynomial *slack = slack_of(inquiry, entry_condition(code, b));
        if (!slack)
            continue;
        g_ptr_array_add(slacks, (void *)slack);
        suspect->passes_guard_edge |=
            inquiry->facts->uniformity[entry_condition(code, b)] & VARIES_BY_IDS &&
            is_negative_at_edge(inquiry, suspect->form, slack);
    }
    suspect->checks_start =
        !is_guarded_from_below(inquiry, suspect->form, block, slacks, MOST_COMBINED_GUARDS);
}

// The range of an unsigned index that has gone below 0 lies high instead.
static bool may_wrap_below_zero(const Facts *facts, Value value, unsigned block, unsigned depth)
{
    const Op *op = op_of(facts->code, value);
    if (op->opcode == OP_ZEXT)
        return op->number == 32 && value_range(facts, op->operands[0], block).low < 0;
    return (op->opcode == OP_ADD || op->opcode == OP_MUL) && depth > 0 &&
           (may_wrap_below_zero(facts, op->operands[0], block, depth - 1) ||
            may_wrap_below_zero(facts, op->operands[1], block, depth - 1));
}

// A host can keep the index small by its arguments, by a small launch, or by a guard.
static Doubts doubts_about_end(const Inquiry *inquiry, const SuspectIndex *suspect, unsigned block)
{
    const Launch *launch = inquiry->facts->launch;
    bool grows = hides_host_values(inquiry->forms, suspect->form) ||
                 is_limited_by_host(inquiry->forms, inquiry->control, suspect->form, block);
    FOR_EACH_TERM (term, suspect->form) {
        FOR_EACH_ATOM (atom, term) {
            const Loop *loop = counted_loop(inquiry->code, *atom);
            unsigned uniformity =
                loop ? inquiry->facts->loop_exits[loop->index] : inquiry->facts->uniformity[*atom];
            Opcode opcode = opcode_of_atom(inquiry->code, *atom);
            bool follows_launch =
                uniformity & (VARIES_BY_GROUP | VARIES_BY_LAUNCH_SIZE) && !launch->global_size[0];
            grows |= is_symbol(inquiry->forms, *atom) ||
                     (follows_launch && opcode != OP_AND && opcode != OP_PHI && opcode != OP_UREM &&
                      opcode != OP_SREM);
        }
    }
    return doubt_if(grows, DOUBT_HOST_VALUE);
}

static bool may_be_misaligned(const Inquiry *inquiry, const Site *site, const Polynomial *form)
{
    const Object *object = site_object(inquiry->code, site);
    if (site->alignment <= 1 || object->size_is_guessed ||
        inquiry->facts->uniformity[site->address] & VARIES_BY_HOST_VALUE)
        return false;
    FOR_EACH_TERM (term, form)
        if (term->coefficient % site->alignment != 0 &&
            opcode_of_atom(inquiry->code, term->atoms[0]) != OP_OBJECT)
            return true;
    return false;
}

static void add_suspect(Inquiry *inquiry, SuspectIndex suspect)
{
    g_array_append_val(inquiry->indices, suspect);
    inquiry->index_of[suspect.op] = inquiry->indices->len;
    inquiry->observed[suspect.op] = true;
}

// `suspect` has its op, index and `most`, and says which checks apply at all.
static void add_if_suspect(Inquiry *inquiry, SuspectIndex suspect, const Site *site, Doubts guessed)
{
    const Facts *facts = inquiry->facts;
    unsigned block = op_of(inquiry->code, suspect.op)->block;
    unsigned control = control_of(facts, block);
    if (facts->uniformity[suspect.index] & (VARIES_BY_DATA | VARIES_BY_OPAQUE))
        return;
    suspect.form = closed_form(inquiry->forms, suspect.index);
    if (has_loaded_atom(inquiry->forms, suspect.form))
        return;
    suspect.checks_alignment = site && may_be_misaligned(inquiry, site, suspect.form);
    // A buffer's first element may hold what keeps its work-item from looking further back.
    suspect.checks_start &= !(control & (VARIES_BY_DATA | VARIES_BY_ROW_DATA)) &&
                            subtracts(inquiry, suspect.form, block);
    if (suspect.checks_start || suspect.checks_end) {
        Interval range = value_range(facts, suspect.index, block);
        suspect.checks_start &=
            range.low < 0 || may_wrap_below_zero(facts, suspect.index, block, 4);
        if (suspect.checks_start)
            consult_guards(inquiry, &suspect, block);
        suspect.checks_end &= range.high > (double)suspect.most || (site && site->copy.count);
    }
    if (suspect.checks_end) {
        suspect.end_doubts = guessed | doubts_about_end(inquiry, &suspect, block) |
                             doubt_if(site && facts->uniformity[site->copy.count] & VARIES_BY_GUESS,
                                      DOUBT_HOST_VALUE);
        suspect.checks_end = !suspect.end_doubts || facts->launch->settings->shows_withheld;
    }
    if (suspect.checks_start || suspect.checks_end || suspect.checks_alignment)
        add_suspect(inquiry, suspect);
}

static void check_site(Inquiry *inquiry, const Site *site)
{
    const Object *object = site_object(inquiry->code, site);
    // Only a read has a sampler to say what lies beyond an image's edge.
    if ((site->is_image && site->kind == KIND_READ) || (site->is_collective && !site->copy.count) ||
        site->object_count > 1)
        return;
    bool may_have_offset =
        object->space != SPACE_LOCAL && !object->size && inquiry->code->uses_global_offset;
    add_if_suspect(inquiry,
                   (SuspectIndex){site->op, start_of(site), .checks_start = !may_have_offset,
                                  .checks_end = object->size > 0,
                                  .most = (int64_t)object->size - site->used},
                   site, doubt_if(object->size_is_guessed, DOUBT_GUESSED_NUMBER));
}

// What reaches a private array through a pointer has no subscript of that array.
static void check_private_access(Inquiry *inquiry, Value value)
{
    const Op *op = op_of(inquiry->code, value);
    const Object *object = object_of(inquiry->code, (size_t)op->number);
    if (op->bits && !op->reads_whole_object && object->size && !object->size_is_guessed &&
        *object->name && inquiry->code->ops->len <= LARGEST_KERNEL_WITH_WATCHED_ARRAYS &&
        polynomial_coefficient(inquiry->facts->polynomials[op->operands[0]], op->operands[0]) == 0)
        add_if_suspect(inquiry,
                       (SuspectIndex){value, op->operands[0], .checks_start = true,
                                      .checks_end = true, .most = (int64_t)object->size - 1},
                       NULL, 0);
}

// Where the host's values decide, the host may pass only those that go with a pointer.
static void check_pointer(Inquiry *inquiry, Value event)
{
    const Op *op = op_of(inquiry->code, event);
    unsigned uniformity =
        inquiry->facts->uniformity[op->operands[0]] | control_of(inquiry->facts, op->block);
    SuspectIndex suspect = {
        event, op->operands[0], .checks_null = true,
        .end_doubts =
            doubt_if(uniformity & (VARIES_BY_GUESS | VARIES_BY_OPAQUE), DOUBT_HOST_VALUE)};
    if (!suspect.end_doubts || inquiry->facts->launch->settings->shows_withheld)
        add_suspect(inquiry, suspect);
}

void find_suspect_indices(Inquiry *inquiry)
{
    const Code *code = inquiry->code;
    for (Value value = 1; value < code->ops->len; value++) {
        const Op *op = op_of(code, value);
        const Event *event = op->opcode == OP_EVENT ? event_of(code, (size_t)op->number) : NULL;
        if (op->opcode == OP_ACCESS)
            check_site(inquiry, site_at(code, value));
        else if (op->opcode == OP_STORE || is_private_load(code, op))
            check_private_access(inquiry, value);
        else if (event && event->kind == EVENT_POINTER)
            check_pointer(inquiry, value);
        else if (event && event->kind == EVENT_INDEX)
            add_if_suspect(
                inquiry,
                (SuspectIndex){value, op->operands[0], .checks_start = true, .checks_end = true,
                               .most = event->count - 1},
                NULL, doubt_if(inquiry->facts->launch->has_guessed_sizes, DOUBT_GUESSED_NUMBER));
    }
}
