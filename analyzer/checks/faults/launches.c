// The launches that are replayed without asking the solver: small, and of a shape that the kernel
// could be meant for.
#include "checks/faults/inquiry.h"
#include "ir/evaluate.h"

#include <string.h>

static unsigned dimensions_tested_by_local_id(const Facts *facts)
{
    unsigned tested = 0;
    for (Value value = 1; value < facts->code->ops->len; value++) {
        Opcode opcode = op_of(facts->code, value)->opcode;
        if (opcode >= OP_EQ && opcode <= OP_ULE &&
            !(facts->uniformity[value] & (VARIES_BY_GROUP | VARIES_BY_DATA)))
            tested |= facts->uniformity[value];
    }
    return tested & facts->code->dimensions_by_local_id;
}

// Work-items that differ only in such a dimension would all use the same local memory in the same
// way, so the kernel is written for groups that are one work-item wide in it.
static unsigned flat_dimensions(const Facts *facts)
{
    const Code *code = facts->code;
    unsigned indexing = 0;
    bool has_local_memory = false;
    bool has_scratch_array = false;
    for (unsigned s = 0; s < code->sites->len && !facts->launch->is_stated; s++) {
        const Site *site = site_of(code, s);
        if (site_object(code, site)->space != SPACE_LOCAL || site->is_collective)
            continue;
        unsigned uniformity = facts->uniformity[site->address];
        has_local_memory = true;
        has_scratch_array |= site->kind == KIND_WRITE && code->blocks[site->block].loop &&
                             !(uniformity & VARIES_BY_MEMORY);
        indexing |= uniformity & VARIES_BY_DATA ? 0 : uniformity & VARIES_BY_IDS;
    }
    if (indexing)
        return VARIES_BY_IDS & ~indexing & ~dimensions_tested_by_local_id(facts);
    if (has_local_memory && code->dimensions_by_local_id)
        return VARIES_BY_IDS & ~code->dimensions_by_local_id;
    // As in code for CPUs, which keeps its temporary arrays in local memory.
    return has_scratch_array && code->barrier_count == 0 ? VARIES_BY_IDS : 0;
}

// The dimensions in which a group may be wider than one work-item.
static unsigned open_dimensions(const Facts *facts)
{
    unsigned asked = facts->code->dimensions_within_group | facts->code->uses_sub_groups;
    for (unsigned e = 0; !asked && e < facts->code->events->len; e++)
        asked = event_of(facts->code, e)->kind == EVENT_GROUP_FUNCTION;
    return asked & ~flat_dimensions(facts);
}

static bool cooperates(const Code *code)
{
    for (unsigned o = 0; o < code->objects->len; o++)
        if (object_of(code, o)->space == SPACE_LOCAL)
            return true;
    for (unsigned e = 0; e < code->events->len; e++)
        if (is_waiting_point(event_of(code, e)) && event_of(code, e)->kind != EVENT_OPAQUE)
            return true;
    return false;
}

// A driver that is left to choose takes a size that divides the launch.
static void fit_to_launch(const Launch *launch, unsigned shape[3])
{
    for (unsigned d = 0; d < 3 && launch->global_size[0]; d++)
        while (launch->global_size[d] % shape[d] != 0)
            shape[d]--;
}

// Local memory that the global id indexes has room for one group.
static bool is_meant_for_one_group(const Inquiry *inquiry)
{
    const Code *code = inquiry->code;
    for (unsigned s = 0; s < code->sites->len; s++) {
        const Site *site = site_of(code, s);
        if (site_object(code, site)->space == SPACE_LOCAL)
            FOR_EACH_TERM (term, closed_form(inquiry->forms, site->address))
                FOR_EACH_ATOM (atom, term)
                    if (opcode_of_atom(code, *atom) == OP_GROUP_ID)
                        return true;
    }
    return !code->dimensions_across_groups;
}

// The work-items that the code shows it expects, as `if (id < 128)` does.
static unsigned items_expected(const Facts *facts)
{
    const Code *code = facts->code;
    int64_t most = 0;
    for (Value value = 1; value < code->ops->len; value++) {
        const Op *op = op_of(code, value);
        for (int side = 0; side < 2 && op->opcode >= OP_EQ && op->opcode <= OP_ULE; side++) {
            const Op *limit = op_of(code, op->operands[side]);
            if (limit->opcode == OP_CONSTANT && limit->number < MAX_GROUP_SIZE &&
                facts->uniformity[op->operands[!side]] & (VARIES_BY_IDS | VARIES_BY_SHAPE))
                most = MAX(most, limit->number);
        }
    }
    return most >= 32 || code->uses_sub_groups ? 256 : 64;
}

void choose_shape(Inquiry *inquiry)
{
    // By the number of dimensions. Work-items that do not cooperate show their faults among a few.
    const Facts *facts = inquiry->facts;
    const unsigned common[2][3] = {
        {8, 4, 2}, {items_expected(facts), facts->launch->has_guessed_sizes ? 8 : 16, 4}};
    const Launch *launch = facts->launch;
    unsigned open = open_dimensions(facts);
    unsigned *shape = inquiry->shape;
    inquiry->is_one_group = !launch->global_size[0] && is_meant_for_one_group(inquiry);
    if (launch->is_stated || launch->hint[0]) {
        memcpy(shape, launch->is_stated ? launch->local_size : launch->hint, sizeof launch->hint);
        return;
    }
    bool is_cooperative = cooperates(facts->code);
    uint64_t items = 1;
    for (unsigned d = 0; d < 3; items *= shape[d++]) {
        shape[d] = open & 1U << d ? facts->shape_limits[d] : 1;
        if (shape[d] > MAX_GROUP_SIZE / items || (shape[d] > 1 && !is_cooperative))
            shape[d] =
                (unsigned)MIN(MIN(common[is_cooperative][__builtin_popcount(open) - 1], shape[d]),
                              MAX_GROUP_SIZE / items);
    }
    fit_to_launch(launch, shape);
}

static void add_shape(const Inquiry *inquiry, GArray *shapes, Shape shape)
{
    fit_to_launch(inquiry->facts->launch, shape.size);
    if (memcmp(shape.size, inquiry->shape, sizeof shape.size) != 0)
        g_array_append_val(shapes, shape);
}

// A tile of 64 by 2 or of 2 by 8 is often stated only by macros, which the code no longer shows.
static void add_oblong_shapes(const Inquiry *inquiry, unsigned open, GArray *shapes)
{
    unsigned across = (unsigned)__builtin_ctz(open);
    unsigned down = (unsigned)__builtin_ctz(open & (open - 1));
    for (unsigned items = LEAST_OBLONG_GROUP; items <= MOST_OBLONG_GROUP; items *= 2) {
        for (unsigned rows = 2; rows < items; rows *= 2) {
            Shape shape = {{1, 1, 1}};
            shape.size[across] = items / rows;
            shape.size[down] = rows;
            if (rows * rows != items)
                add_shape(inquiry, shapes, shape);
        }
    }
}

// First what the __local arrays have room for, and then the powers of two from a tiny group on.
GArray *other_shapes(const Inquiry *inquiry)
{
    const Facts *facts = inquiry->facts;
    unsigned open = facts->launch->is_stated ? 0 : open_dimensions(facts);
    GArray *shapes = g_array_new(false, false, sizeof(Shape));
    Shape shape;
    for (unsigned d = 0; d < 3; d++)
        shape.size[d] = !(open & 1U << d)                        ? 1
                        : facts->shape_room[d] <= MAX_GROUP_SIZE ? facts->shape_room[d]
                                                                 : inquiry->shape[d];
    if (open && items_in_group(shape.size) <= MAX_GROUP_SIZE)
        add_shape(inquiry, shapes, shape);
    for (unsigned side = TINY_GROUP; open; side *= 2) {
        for (unsigned d = 0; d < 3; d++)
            shape.size[d] = open & 1U << d ? side : 1;
        if (items_in_group(shape.size) > MAX_GROUP_SIZE)
            break;
        add_shape(inquiry, shapes, shape);
    }
    if (__builtin_popcount(open) >= 2 && cooperates(facts->code))
        add_oblong_shapes(inquiry, open, shapes);
    return shapes;
}

static bool is_generous(ArgumentChoice choice)
{
    return choice <= ARGUMENTS_ODD || choice >= ARGUMENTS_WIDE;
}

static const int64_t *choose_arguments(const Inquiry *inquiry, ArgumentChoice choice,
                                       unsigned width)
{
    const Facts *facts = inquiry->facts;
    int64_t *arguments = ARENA_NEW(inquiry->code->arena, int64_t, inquiry->code->ops->len);
    int64_t count = 0;
    for (Value value = 1; value < inquiry->code->ops->len; value++) {
        const Op *op = op_of(inquiry->code, value);
        if (!is_launch_input(facts, value))
            continue;
        int64_t small = 3 + count++ % 4;
        int64_t sample =
            (choice == ARGUMENTS_ODD ? facts->odd_samples : facts->round_samples)[value];
        if (choice == ARGUMENTS_MODERATE)
            small = sample > MAX_GROUP_SIZE * 4 ? 16 + small : MIN(sample, 8);
        if (is_partner_mask(inquiry->forms, value))
            arguments[value] = choice == ARGUMENTS_ODD ? 2 : 1;
        else if (facts->is_needed[value] && (is_generous(choice) || op->is_float || op->bits == 1))
            arguments[value] = sample;
        else
            arguments[value] =
                op->is_float
                    ? real_bits((double)small / 4)
                    : sign_extended((uint64_t)(choice == ARGUMENTS_AS_GROUP ? width : small),
                                    op->bits);
    }
    return arguments;
}

static void add_group(Inputs *inputs, const uint64_t group[3])
{
    for (unsigned g = 0; g < inputs->group_count; g++)
        if (memcmp(inputs->groups[g], group, sizeof inputs->groups[g]) == 0)
            return;
    memcpy(inputs->groups[inputs->group_count++], group, sizeof inputs->groups[0]);
}

// The corner, its neighbours if groups may meet, perhaps the far corner, and one at no border.
static void choose_groups(const Inquiry *inquiry, bool adds_last, Inputs *inputs)
{
    bool watches_unset_reads = false;
    for (unsigned o = 0; o < inquiry->code->objects->len; o++)
        watches_unset_reads |= inquiry->watches[o].for_unset_reads;
    uint64_t inner[3];
    for (unsigned d = 0; d < 3; d++)
        inner[d] = groups_in_launch(inputs, d) > 1;
    inputs->group_count = 0;
    if (inquiry->indices->len > 0 || inquiry->has_pairs_in_global_memory || !watches_unset_reads ||
        inquiry->events->len > 0 || inquiry->unset_origins)
        add_group(inputs, (uint64_t[3]){0});
    for (unsigned d = 0; d < 3 && inquiry->has_pairs_in_global_memory; d++)
        add_group(inputs,
                  (uint64_t[3]){d == 0 && inner[0], d == 1 && inner[1], d == 2 && inner[2]});
    if (adds_last && !watches_unset_reads)
        add_group(inputs,
                  (uint64_t[3]){groups_in_launch(inputs, 0) - 1, groups_in_launch(inputs, 1) - 1,
                                groups_in_launch(inputs, 2) - 1});
    if (watches_unset_reads)
        add_group(inputs, inner);
}

// Then the least index may be that of any work-item.
static bool has_guarded_start(const Inquiry *inquiry)
{
    for (unsigned i = 0; i < inquiry->indices->len; i++) {
        const SuspectIndex *suspect = &g_array_index(inquiry->indices, SuspectIndex, i);
        if (suspect->checks_start &&
            control_of(inquiry->facts, op_of(inquiry->code, suspect->op)->block) & VARIES_BY_IDS)
            return true;
    }
    return false;
}

bool plan_launch(Inquiry *inquiry, const unsigned shape[3], ArgumentChoice choice, Inputs *inputs)
{
    const Launch *launch = inquiry->facts->launch;
    *inputs = (Inputs){.arguments =
                           choose_arguments(inquiry, choice, shape[inquiry->facts->lane_dimension]),
                       .seed = choice,
                       .cuts_loops = is_generous(choice)};
    for (unsigned d = 0; d < 3; d++) {
        bool has_groups =
            inquiry->code->dimensions_across_groups & 1U << d && !inquiry->is_one_group;
        uint64_t groups = !has_groups ? 1 : inquiry->has_pairs_in_global_memory ? 2 : 3;
        if (has_groups && choice == (d == 0 ? ARGUMENTS_WIDE : ARGUMENTS_TALL))
            groups *= 4;
        inputs->local_size[d] = shape[d];
        inputs->global_size[d] =
            launch->global_size[0] ? launch->global_size[d] : groups * shape[d];
    }
    Inputs met;
    if (launch->assumption_count > 0) {
        if (meet_assumptions(
                inquiry->solver,
                (Question){inquiry->forms, inquiry->control, inputs, .fixes_limits = false},
                &met) != ANSWER_FOUND)
            return false;
        inputs->arguments = met.arguments;
        memcpy(inputs->global_size, met.global_size, sizeof met.global_size);
    }
    choose_groups(inquiry, choice >= ARGUMENTS_WIDE, inputs);
    // Without a guard, an index that is wrong for some work-item of a large group is so for the
    // first or the last.
    if (!inquiry->slices[0]->synchronizes && inquiry->pairs->len == 0 && !inquiry->unset_origins &&
        !cooperates(inquiry->code) && !has_guarded_start(inquiry)) {
        inputs->items[1] = items_in_group(shape) - 1;
        inputs->item_count = items_in_group(shape) > MOST_INDEPENDENT_ITEMS ? 2 : 0;
    }
    return true;
}
