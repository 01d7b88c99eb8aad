// One replay, watched for indices outside their array and for barriers that some work-items miss.
// The shadow watches it for races.
#include "checks/faults/shadow.h"
#include "ir/evaluate.h"
#include "sim/cells.h"
#include "sim/machine.h"

#include <string.h>

typedef struct {
    Search *search;
    const Inquiry *inquiry;
    const Inputs *inputs;
    const Slice *slice;
    Shadow *shadow;
    Replay *replay;
    bool *reached;
    Cells attendance; // by event and work-item, for what a whole sub-group must reach
    bool has_skipped;
} Trial;

// The iterations in which a work-item came to an event.
typedef struct {
    unsigned count;
    uint64_t iterations;
} Attendance;

static void witness(Trial *trial, Witness found, const WorkItem *item)
{
    found.doubts |= doubt_if(!item->is_exact, DOUBT_PARTIAL_RUN);
    found.inputs = trial->inputs;
    add_witness(trial->search, found);
}

static bool multiplies_position(const Polynomial *form, Value symbol)
{
    FOR_EACH_TERM (term, form)
        FOR_EACH_ATOM (atom, term)
            if (*atom == symbol && term->atoms[1])
                return true;
    return false;
}

// A loop's iteration is taken at its value.
static Term symbols_in(const ClosedForms *forms, const Term *term)
{
    Term symbols = {0};
    unsigned count = 0;
    FOR_EACH_ATOM (atom, term)
        if (!counted_loop(forms->facts->code, *atom) && is_symbol(forms, *atom))
            symbols.atoms[count++] = *atom;
    return symbols;
}

// What all the terms with the same symbols add to the offset, as `y * n` and `-2 * n` do.
static double offset_by_symbols(const Trial *trial, const WorkItem *item, const Polynomial *form,
                                Term symbols)
{
    double sum = 0;
    FOR_EACH_TERM (term, form)
        if (memcmp(symbols_in(trial->inquiry->forms, term).atoms, symbols.atoms,
                   sizeof symbols.atoms) == 0)
            sum += term_offset(trial->slice, item, term);
    return sum;
}

// Whether the offset is negative for any values of the symbols, as in the row before the first. A
// bare offset of the host's may be 0, unless a loop starts from it.
static bool is_negative_for_any_host(const Trial *trial, const WorkItem *item,
                                     const SuspectIndex *suspect)
{
    const ClosedForms *forms = trial->inquiry->forms;
    const Polynomial *as_written = forms->facts->polynomials[suspect->index];
    bool has_negative_symbol = false;
    FOR_EACH_TERM (term, suspect->form) {
        // A product of large arguments that has wrapped around is no subtraction.
        FOR_EACH_ATOM (atom, term)
            if (!counted_loop(trial->inquiry->code, *atom) && forms->grows_with_host[*atom] &&
                item_value(trial->slice, item, *atom) < -LARGEST_SOLVED_ARGUMENT)
                return false;
        Term symbols = symbols_in(forms, term);
        double part = symbols.atoms[0] ? offset_by_symbols(trial, item, suspect->form, symbols) : 0;
        if (part > 0)
            return false;
        has_negative_symbol |= part < 0 && term_offset(trial->slice, item, term) < 0 &&
                               (term->atoms[1] || !has_atom(as_written, term->atoms[0]) ||
                                multiplies_position(suspect->form, term->atoms[0]));
    }
    return has_negative_symbol || offset_by_symbols(trial, item, suspect->form, (Term){0}) < 0;
}

static void check_index(Trial *trial, const WorkItem *item, const SuspectIndex *suspect)
{
    const Op *op = op_of(trial->inquiry->code, suspect->op);
    const Site *site = op->opcode == OP_ACCESS ? site_at(trial->inquiry->code, suspect->op) : NULL;
    int64_t index = item_value(trial->slice, item, suspect->index);
    if (index == 0 && suspect->checks_null)
        witness(trial,
                (Witness){HAZARD_NULL_POINTER,
                          {suspect->op, item->item, item->group},
                          .doubts = suspect->end_doubts},
                item);
    if (index == UNKNOWN_NUMBER || suspect->checks_null)
        return;
    Witness found = {HAZARD_OUT_OF_BOUNDS,
                     {suspect->op, item->item, item->group},
                     .offset = op->opcode == OP_EVENT ? index : offset_in_object(index)};
    int64_t last = found.offset;
    if (site && site->copy.count) {
        int64_t count = item_value(trial->slice, item, site->copy.count);
        int64_t step = item_value(trial->slice, item, site->copy.step);
        if (count <= 0 || count > INT32_MAX || step <= 0 || step > INT32_MAX)
            return;
        found.actor.item = WHOLE_GROUP;
        last += (count - 1) * step;
    }
    // An unsigned index that has wrapped around is before the start too.
    double ideal = found.offset < 0 || found.offset > INT32_MAX
                       ? item_offset(trial->slice, item, suspect->form)
                       : 0;
    if (ideal < 0 && suspect->checks_start) {
        found.offset = (int64_t)MAX(ideal, -0x1p62);
        found.doubts =
            doubt_if(!suspect->passes_guard_edge && !is_negative_for_any_host(trial, item, suspect),
                     DOUBT_HOST_VALUE);
    } else if (ideal >= 0 && suspect->checks_end && last > suspect->most) {
        found.offset = last;
        found.doubts = suspect->end_doubts;
    } else if (site && suspect->checks_alignment && found.offset % site->alignment != 0) {
        found.kind = HAZARD_VECTOR_ALIGNMENT;
    } else {
        return;
    }
    replay_charge(trial->replay, 16);
    witness(trial, found, item);
}

static Attendance *attendance_at(Trial *trial, Value event, unsigned item)
{
    return cell_at(&trial->attendance, (uint64_t)event << 32 | item);
}

static void check_if_suspect(Trial *trial, const WorkItem *item, Value value)
{
    unsigned position = trial->inquiry->index_of[value];
    if (position)
        check_index(trial, item,
                    &g_array_index(trial->inquiry->indices, SuspectIndex, position - 1));
}

static void check_unset_use(Trial *trial, const WorkItem *item, Value user, Value value)
{
    const Inquiry *inquiry = trial->inquiry;
    if (inquiry->observed[value] && inquiry->unset_origins[value] &&
        item_has_unset(trial->slice, item, value))
        witness(trial,
                (Witness){HAZARD_UNSET_ON_PATH,
                          {user, item->item, item->group},
                          .unset = inquiry->unset_origins[value]},
                item);
}

static void check_unset_uses(Trial *trial, const WorkItem *item, const Site *site)
{
    if (!trial->inquiry->is_reached_by_ids[site->block])
        return;
    check_unset_use(trial, item, site->op, site->address);
    for (unsigned c = 0; leaves_the_kernel(trial->inquiry->code, site) && c < site->written_count;
         c++)
        check_unset_use(trial, item, site->op, site->written[c]);
}

static void test_unset(void *context, const WorkItem *item, Value condition)
{
    Trial *trial = context;
    if (trial->inquiry->unset_origins && decides_a_store(trial->inquiry, item->block))
        check_unset_use(trial, item, condition, condition);
}

static void visit(void *context, const WorkItem *item, Value value)
{
    Trial *trial = context;
    const Code *code = trial->inquiry->code;
    const Op *op = op_of(code, value);
    const Event *event = op->opcode == OP_EVENT ? event_of(code, (size_t)op->number) : NULL;
    const Site *to = event ? copy_destination(code, event) : NULL;
    check_if_suspect(trial, item, value);
    if (op->opcode == OP_ACCESS)
        replay_charge(trial->replay,
                      shadow_access(trial->shadow, item, site_at(code, value), trial->replay));
    if (op->opcode == OP_ACCESS && trial->inquiry->unset_origins)
        check_unset_uses(trial, item, site_at(code, value));
    for (int side = 0; to && side < 2; side++) {
        check_if_suspect(trial, item, to[side].op);
        replay_charge(trial->replay, shadow_copy(trial->shadow, item, &to[side], trial->replay));
    }
    if (event && needs_whole_sub_group(event)) {
        Attendance *attendance = attendance_at(trial, value, item->item);
        attendance->count++;
        attendance->iterations += iteration_key(code, item, op->block);
    }
    if (trial->search->has_shown_all)
        replay_charge(trial->replay, REPLAY_BUDGET);
}

static void read_unset(void *context, const WorkItem *item, Value load)
{
    Trial *trial = context;
    if (trial->inquiry->watches[op_of(trial->inquiry->code, load)->number].for_unset_reads)
        shadow_unset_private(trial->shadow, item, load);
}

static void pass(void *context, const WorkItem *first, const Event *event)
{
    shadow_pass(((Trial *)context)->shadow, first, event);
}

static void skip(void *context, unsigned first_block, unsigned last_block)
{
    Trial *trial = context;
    trial->has_skipped = true;
    shadow_skip(trial->shadow, first_block, last_block);
}

static bool is_suspect(const Inquiry *inquiry, const Event *event)
{
    for (unsigned i = 0; i < inquiry->events->len; i++)
        if (g_array_index(inquiry->events, const Event *, i) == event)
            return true;
    return false;
}

// A work-item that waits at a barrier that all reach is only ahead of the others.
static void diverge(void *context, const WorkItem *item, const WorkItem *other, bool by_arguments)
{
    Trial *trial = context;
    if (is_suspect(trial->inquiry, item->waits_at))
        witness(trial,
                (Witness){HAZARD_DIVERGENCE,
                          {item->waits_at->op, item->item, item->group},
                          {NO_VALUE, other->item, other->group},
                          .has_other_arguments = by_arguments,
                          .doubts = doubt_if(!other->is_exact, DOUBT_PARTIAL_RUN)},
                item);
}

static void check_sub_groups(Trial *trial, const Event *event, unsigned group)
{
    const Inputs *inputs = trial->inputs;
    unsigned lanes = trial->inquiry->facts->launch->sub_group_size;
    for (unsigned item = 1; item < items_in_group(inputs->local_size); item++) {
        Attendance mine = *attendance_at(trial, event->op, item);
        Attendance before = *attendance_at(trial, event->op, item - 1);
        if (item % lanes == 0 || !is_in_launch(inputs, group, item) ||
            (mine.count == before.count && mine.iterations == before.iterations))
            continue;
        bool is_present = mine.count > before.count;
        add_witness(trial->search,
                    (Witness){HAZARD_DIVERGENCE,
                              {event->op, item - !is_present, group},
                              {NO_VALUE, item - is_present, group},
                              .doubts = doubt_if(trial->has_skipped, DOUBT_PARTIAL_RUN),
                              .inputs = inputs});
        return;
    }
}

static void end_group(void *context, unsigned group, bool is_finished)
{
    Trial *trial = context;
    shadow_end_group(trial->shadow, is_finished, trial->reached);
    for (unsigned i = 0; is_finished && i < trial->inquiry->events->len; i++) {
        const Event *event = g_array_index(trial->inquiry->events, const Event *, i);
        if (needs_whole_sub_group(event))
            check_sub_groups(trial, event, group);
    }
    cells_clear(&trial->attendance);
}

static bool replay_slice(Trial trial, bool *wants_values)
{
    g_autoptr(Shadow) shadow = shadow_new(trial.search, trial.inputs, trial.slice);
    g_autoptr(Replay) replay = replay_new(
        trial.slice, trial.inputs,
        (ReplayObserver){&trial, visit, read_unset, pass, diverge, skip, end_group, test_unset});
    trial.shadow = shadow;
    trial.replay = replay;
    bool is_whole = replay_run(replay, trial.reached);
    *wants_values = shadow_wants_values(shadow);
    return is_whole;
}

// What stores write is most of a kernel's work, and matters only once two of them meet.
bool run_trial(Search *search, const Inputs *inputs, bool *reached)
{
    Inquiry *inquiry = search->inquiry;
    Inputs *kept = arena_copy(inquiry->code->arena, inputs, 1, sizeof *inputs);
    if (inquiry->events->len > 0)
        kept->item_count = 0;
    Trial trial = {search,
                   inquiry,
                   kept,
                   inquiry->slices[0],
                   .reached = reached,
                   .attendance = {.record_size = sizeof(Attendance)}};
    bool wants_values = false;
    bool is_whole = replay_slice(trial, &wants_values);
    inquiry->trials++;
    inquiry->effort += is_whole || search->has_shown_all ? 1 : EFFORT_OF_NO_ANSWER / 2;
    if (wants_values && !search->has_shown_all) {
        if (!inquiry->slices[1])
            inquiry->slices[1] =
                make_slice(inquiry->forms, inquiry->control, inquiry->observed, true);
        trial.slice = inquiry->slices[1];
        replay_slice(trial, &wants_values);
    }
    return is_whole;
}
