// The plain launch shows most faults. The solver is asked only about a suspect whose fate turns on
// something that the plain launch fixed: an argument, a group, an iteration or a loaded value.
#include "checks/faults/witness.h"
#include "sim/machine.h"

enum { FREE_TO_CHOOSE = VARIES_BY_GUESS | VARIES_BY_GROUP };

static void *key_of(const Witness *witness, bool with_doubts)
{
    uint64_t later = MAX(witness->actor.op, witness->other.op);
    uint64_t earlier = MIN(witness->actor.op, witness->other.op);
    return GSIZE_TO_POINTER(later << 34 | earlier << 6 | (uint64_t)with_doubts << 5 |
                            witness->kind);
}

const Witness *find_same(const Search *search, const Witness *witness, bool with_doubts)
{
    unsigned position =
        GPOINTER_TO_UINT(g_hash_table_lookup(search->positions, key_of(witness, with_doubts)));
    return position ? &g_array_index(search->witnesses, Witness, position - 1) : NULL;
}

bool shows(const Search *search, const Witness *fault)
{
    const Witness *doubted = find_same(search, fault, true);
    return find_same(search, fault, false) || (doubted && doubted->doubts == DOUBT_PARTIAL_RUN);
}

static bool shows_all_awaited(const Search *search)
{
    for (unsigned i = 0; search->awaited && i < search->awaited->len; i++)
        if (!shows(search, search->awaited->pdata[i]))
            return false;
    return search->awaited;
}

void add_witness(Search *search, Witness witness)
{
    Witness *known = (Witness *)find_same(search, &witness, witness.doubts);
    // What only lacks an exact run is the nearest to a finding.
    if (known && witness.doubts == DOUBT_PARTIAL_RUN && known->doubts != DOUBT_PARTIAL_RUN)
        *known = witness;
    if (known)
        return;
    g_array_append_val(search->witnesses, witness);
    g_hash_table_insert(search->positions, key_of(&witness, witness.doubts),
                        GUINT_TO_POINTER(search->witnesses->len));
    search->has_shown_all = shows_all_awaited(search);
}

Search *start_search(Inquiry *inquiry, const unsigned shape[3], ArgumentChoice choice,
                     const GPtrArray *awaited)
{
    Inputs base;
    if (!plan_launch(inquiry, shape, choice, &base))
        return NULL;
    Search *search = g_new(Search, 1);
    *search = (Search){inquiry,
                       base,
                       g_array_new(false, false, sizeof(Witness)),
                       g_hash_table_new(hash_wide, NULL),
                       .reached = g_new0(bool, inquiry->code->block_count),
                       .choice = choice,
                       .awaited = awaited,
                       .never_splits = g_new0(bool, 2 * (size_t)inquiry->code->block_count)};
    search->is_whole = run_trial(search, &search->base, search->reached);
    return search;
}

void search_free(Search *search)
{
    g_array_unref(search->witnesses);
    g_hash_table_unref(search->positions);
    g_free(search->reached);
    g_free(search->never_splits);
    g_free(search);
}

// Whether a replay has shown all there is to know of it.
static bool is_settled(const Search *search, const Witness *fault)
{
    const Witness *doubted = find_same(search, fault, true);
    return find_same(search, fault, false) ||
           (doubted && !(doubted->doubts & (DOUBT_PARTIAL_RUN | DOUBT_HOST_VALUE)));
}

static bool replay_other_inputs(Search *search, const Inputs *inputs)
{
    g_autofree bool *reached = g_new0(bool, search->inquiry->code->block_count);
    return run_trial(search, inputs, reached);
}

// With small arguments no loop need be cut, so the run is exact. They also reach what is too much
// for the solver.
static void try_small_arguments(Search *search, const Witness *fault)
{
    static const ArgumentChoice choices[] = {ARGUMENTS_SMALL, ARGUMENTS_MODERATE};
    while (search->small_tries < G_N_ELEMENTS(choices) && !find_same(search, fault, false)) {
        const Witness *doubted = find_same(search, fault, true);
        Inputs small;
        if (!doubted ||
            doubted->doubts & ~(DOUBT_PARTIAL_RUN | DOUBT_NOT_REPLAYED | DOUBT_SEARCH_LIMIT))
            return;
        // If even the smallest make a run that is too long, the others will too.
        if (plan_launch(search->inquiry, search->base.local_size, choices[search->small_tries++],
                        &small) &&
            !replay_other_inputs(search, &small))
            search->small_tries = G_N_ELEMENTS(choices);
    }
}

static void leave_open(Search *search, Witness fault, Doubt why)
{
    fault.doubts = why;
    fault.offset = ANY_ELEMENT;
    if (!find_same(search, &fault, false))
        add_witness(search, fault);
}

static bool may_ask(Search *search, const Witness *fault)
{
    Inquiry *inquiry = search->inquiry;
    if (inquiry->queries < MOST_QUERIES && inquiry->trials < MOST_TRIALS &&
        inquiry->effort < MOST_EFFORT) {
        inquiry->queries++;
        inquiry->effort += EFFORT_OF_QUERY;
        return true;
    }
    leave_open(search, *fault, DOUBT_SEARCH_LIMIT);
    return false;
}

// The solver does not know what memory will hold, so other ordinary contents get a try too.
static void replay_answer(Search *search, const Witness *fault, Answer answer, Inputs *inputs)
{
    search->inquiry->effort += answer == ANSWER_UNKNOWN ? EFFORT_OF_NO_ANSWER : 0;
    unsigned tries =
        inputs->loaded_count > 0 && search->inquiry->slices[0]->shares_memory ? CONTENTS_TRIED : 1;
    for (; answer == ANSWER_FOUND && inputs->seed < tries && !is_settled(search, fault);
         inputs->seed++)
        replay_other_inputs(search, inputs);
    if (answer != ANSWER_NEVER)
        leave_open(search, *fault,
                   answer == ANSWER_FOUND ? DOUBT_NOT_REPLAYED : DOUBT_SEARCH_LIMIT);
    try_small_arguments(search, fault);
}

// Values that must be fixed get small ones, so that the replay is short, unless `fixes_limits`.
static Question question_for(Search *search, bool fixes_limits)
{
    Inquiry *inquiry = search->inquiry;
    bool keeps_base = fixes_limits || search->choice >= ARGUMENTS_AS_GROUP;
    if (!keeps_base && !search->small.arguments &&
        !plan_launch(inquiry, search->base.local_size, ARGUMENTS_SMALL, &search->small))
        search->small = search->base;
    return (Question){inquiry->forms, inquiry->control, keeps_base ? &search->base : &search->small,
                      fixes_limits, inquiry->is_relative};
}

static unsigned uniformity_around(const Facts *facts, Value op)
{
    return facts->uniformity[op_of(facts->code, op)->operands[0]] |
           control_of(facts, op_of(facts->code, op)->block);
}

static unsigned control_of_barriers(const Facts *facts)
{
    unsigned control = 0;
    for (unsigned e = 0; e < facts->code->events->len; e++)
        if (needs_whole_group(event_of(facts->code, e)))
            control |= control_of(facts, op_of(facts->code, event_of(facts->code, e)->op)->block);
    return control;
}

static void pursue_pair(Search *search, const SuspectPair *pair)
{
    const Inquiry *inquiry = search->inquiry;
    const Facts *facts = inquiry->facts;
    Witness fault = {HAZARD_RACE, .actor = {.op = pair->b->op},
                     .other = {.op = pair->a->op, .item = 1, .group = pair->between_groups}};
    // The solver takes a barrier to end a copy, and knows no waits.
    if (pair->needs_pending_copy)
        return;
    const Polynomial *forms[] = {closed_form(inquiry->forms, pair->a->address),
                                 closed_form(inquiry->forms, pair->b->address)};
    unsigned controls = control_of(facts, pair->a->block) | control_of(facts, pair->b->block) |
                        (pair->between_groups ? 0 : control_of_barriers(facts));
    bool is_seen =
        !pair->between_groups && search->reached[pair->a->block] && search->reached[pair->b->block];
    bool is_open =
        (!search->is_whole && !is_seen) || controls & VARIES_BY_GUESS ||
        (pair->between_groups ? facts->launch->global_size[0] || search->choice >= ARGUMENTS_WIDE
                              : controls & VARIES_BY_GROUP);
    bool hides_values = false;
    for (int side = 0; side < 2; side++) {
        hides_values |= hides_host_values(inquiry->forms, forms[side]);
        FOR_EACH_TERM (term, forms[side])
            is_open |= !counted_loop(inquiry->code, term->atoms[0]) &&
                       inquiry->is_relative[term->atoms[0]];
    }
    if (!is_open && !search->is_whole) {
        leave_open(search, fault, DOUBT_SEARCH_LIMIT);
        try_small_arguments(search, &fault);
    }
    if (!is_open || is_settled(search, &fault) ||
        race_between(&inquiry->cooperation, pair->a, pair->b, pair->between_groups).doubts)
        return;
    if (has_loaded_atom(inquiry->forms, forms[0]) || has_loaded_atom(inquiry->forms, forms[1])) {
        try_small_arguments(search, &fault);
        return;
    }
    // With large arguments, the plain launch has tried all that such a question leaves free.
    if ((hides_values && search->reached[pair->a->block] && search->reached[pair->b->block] &&
         !find_same(search, &fault, true)) ||
        !may_ask(search, &fault))
        return;
    Inputs inputs = {0};
    Answer answer = find_race(inquiry->solver, question_for(search, hides_values), pair->a, pair->b,
                              pair->between_groups, &inputs);
    inputs.cuts_loops = hides_values;
    replay_answer(search, &fault, answer, &inputs);
}

static void pursue_event(Search *search, const Event *event)
{
    const Facts *facts = search->inquiry->facts;
    Witness fault = {HAZARD_DIVERGENCE, .actor = {.op = event->op}};
    bool is_open = !search->is_whole || uniformity_around(facts, event->op) & FREE_TO_CHOOSE;
    bool *never_splits = &search->never_splits[2 * (size_t)op_of(facts->code, event->op)->block +
                                               needs_whole_sub_group(event)];
    if (!is_open || *never_splits || is_settled(search, &fault) || !may_ask(search, &fault))
        return;
    Inputs inputs = {0};
    Answer answer =
        find_divergence(search->inquiry->solver, question_for(search, false), event, &inputs);
    *never_splits = answer == ANSWER_NEVER;
    replay_answer(search, &fault, answer, &inputs);
}

// A later group cannot take an index further if that is the same for all work-items, and no test
// within its loops sees the group, other than through loaded data.
static bool may_grow_with_group(const Facts *facts, const SuspectIndex *suspect)
{
    const Code *code = facts->code;
    if (!(uniformity_around(facts, suspect->op) & VARIES_BY_GROUP))
        return false;
    unsigned uniformity = facts->uniformity[suspect->index];
    const Loop *loop = code->blocks[op_of(code, suspect->op)->block].loop;
    while (loop && loop->parent)
        loop = loop->parent;
    for (unsigned b = loop ? loop->header : 0; loop && b <= loop->last; b++)
        for (unsigned e = 0; e < code->blocks[b].edge_count; e++) {
            unsigned test = facts->uniformity[code->blocks[b].edges[e].condition];
            uniformity |= test & VARIES_BY_DATA ? 0 : test & VARIES_BY_GROUP;
        }
    return uniformity & (VARIES_BY_GROUP | VARIES_BY_IDS | VARIES_BY_WARP);
}

// The first group is where an index is least, so only the end can turn on a later one.
static void pursue_index(Search *search, const SuspectIndex *suspect)
{
    const Facts *facts = search->inquiry->facts;
    unsigned block = op_of(facts->code, suspect->op)->block;
    unsigned uniformity = uniformity_around(facts, suspect->op);
    bool checks_end = suspect->checks_end && !suspect->end_doubts;
    Witness fault = {HAZARD_OUT_OF_BOUNDS, .actor = {.op = suspect->op}};
    bool is_open = (!search->is_whole &&
                    (!search->reached[block] || search->inquiry->code->blocks[block].loop)) ||
                   (!search->reached[block] && uniformity & FREE_TO_CHOOSE) ||
                   (checks_end && may_grow_with_group(facts, suspect));
    try_small_arguments(search, &fault);
    if (!is_open || !(checks_end || suspect->checks_start) || is_settled(search, &fault) ||
        !may_ask(search, &fault))
        return;
    Inputs inputs = {0};
    Answer answer = find_outside(search->inquiry->solver, question_for(search, true), block,
                                 suspect->index, suspect->checks_start ? 0 : INT64_MIN,
                                 checks_end ? suspect->most : INT64_MAX, &inputs);
    inputs.cuts_loops = true;
    replay_answer(search, &fault, answer, &inputs);
}

static bool is_of_ops(const Inquiry *inquiry, const Witness *fault, Value a, Value b)
{
    return !fault ? is_news(inquiry, a, b)
                  : (fault->actor.op == a && fault->other.op == b) ||
                        (fault->actor.op == b && fault->other.op == a);
}

void pursue_suspects(Search *search, const Witness *fault)
{
    const Inquiry *inquiry = search->inquiry;
    for (unsigned i = 0; i < inquiry->events->len; i++)
        if (is_of_ops(inquiry, fault, g_array_index(inquiry->events, const Event *, i)->op,
                      NO_VALUE))
            pursue_event(search, g_array_index(inquiry->events, const Event *, i));
    for (unsigned i = 0; i < inquiry->pairs->len; i++) {
        const SuspectPair *pair = &g_array_index(inquiry->pairs, SuspectPair, i);
        if (is_of_ops(inquiry, fault, pair->a->op, pair->b->op))
            pursue_pair(search, pair);
    }
    for (unsigned i = 0; i < inquiry->indices->len; i++)
        if (is_of_ops(inquiry, fault, g_array_index(inquiry->indices, SuspectIndex, i).op,
                      NO_VALUE))
            pursue_index(search, &g_array_index(inquiry->indices, SuspectIndex, i));
    for (unsigned i = 0; i < search->witnesses->len; i++) {
        Witness doubted = g_array_index(search->witnesses, Witness, i);
        if (is_of_ops(inquiry, fault, doubted.actor.op, doubted.other.op))
            try_small_arguments(search, &doubted);
    }
}
