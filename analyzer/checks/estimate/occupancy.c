// How many groups a core holds at a time, what limits that, and what the limit costs.
#include "checks/estimate/assumptions.h"
#include "checks/estimate/model.h"
#include "sim/machine.h"

#include <math.h>

double core_time(const Model *model, double cycles)
{
    double turns = ceil(model->sample.groups / model->timings->cores);
    return cycles * fmax(turns, model->sample.imbalance) / model->timings->cycles_per_microsecond;
}

double groups_on_core(const Model *model)
{
    return fmin(model->resident_groups, ceil(model->sample.groups / model->timings->cores));
}

static double group_lanes(const Model *model)
{
    return (double)model->sample.warps * model->facts->launch->device->lanes;
}

static double groups_allowed(const Model *model, OccupancyLimit limit)
{
    const Timings *timings = model->timings;
    if (limit == OCCUPANCY_LOCAL_MEMORY)
        return floor(timings->local_bytes / fmax((double)model->local_bytes, 1));
    if (limit == OCCUPANCY_PRIVATE_ARRAYS) {
        double bytes = fmin(timings->least_private_bytes + (double)model->private_bytes,
                            timings->most_private_bytes);
        return floor(timings->register_bytes / (bytes * group_lanes(model)));
    }
    return fmin(timings->resident_groups, floor(timings->resident_items / group_lanes(model)));
}

static uint64_t local_bytes_of(const Model *model, const Object *object)
{
    const Launch *launch = model->facts->launch;
    const char *stated =
        object->argument >= 0
            ? settings_assumed_value(launch->settings, launch->kernel, object->name)
            : NULL;
    return stated ? g_ascii_strtoull(stated, NULL, 0) : object->size_is_guessed ? 0 : object->size;
}

void find_residency(Model *model)
{
    const Code *code = model->facts->code;
    for (unsigned o = 0; o < code->objects->len; o++) {
        const Object *object = object_of(code, o);
        if (object->space == SPACE_LOCAL)
            model->local_bytes += local_bytes_of(model, object);
        // An array that is indexed at run time lies in memory, and takes no registers.
        if (object->space == SPACE_PRIVATE && object->argument < 0 && !object->size_is_guessed &&
            object->stores->len > 0 &&
            !(model->operations &&
              model->operations[g_array_index(object->stores, Value, 0)].is_spilled))
            model->private_bytes += object->size;
    }
    model->resident_groups = INFINITY;
    for (OccupancyLimit limit = OCCUPANCY_LOCAL_MEMORY; limit <= OCCUPANCY_GROUP_SIZE; limit++)
        model->resident_groups =
            fmin(model->resident_groups, fmax(groups_allowed(model, limit), 1));
}

// With all private arrays in registers, which is when they cost the most.
bool may_have_low_occupancy(const Facts *facts)
{
    const Device *device = facts->launch->device;
    Model model = {.facts = facts, .timings = device_timings(device)};
    if (!model.timings)
        return false;
    if (facts->launch->is_stated || facts->launch->global_size[0])
        return true;
    Scenario scenarios[MAX_SCENARIOS];
    plan_scenarios(facts, scenarios);
    model.sample.items = simulated_items(&scenarios[0]);
    model.sample.warps = (model.sample.items - 1) / device->lanes + 1;
    find_residency(&model);
    return model.resident_groups * model.sample.items <=
           LOW_OCCUPANCY * model.timings->resident_items;
}

static Occupancy tightest_limit(const Model *model)
{
    const Timings *timings = model->timings;
    const Sample *sample = &model->sample;
    const Launch *launch = model->facts->launch;
    double groups = fmin(model->resident_groups, sample->groups / timings->cores);
    Occupancy found = {.share = groups * sample->items / timings->resident_items};
    double items = sample->groups * sample->items;
    if (groups < model->resident_groups &&
        items < (double)timings->resident_items * timings->cores) {
        found.limit = launch->global_size[0] ? OCCUPANCY_FEW_WORK_ITEMS : OCCUPANCY_FULL;
        found.amount = (uint64_t)items;
    } else if (model->resident_groups == groups_allowed(model, OCCUPANCY_GROUP_SIZE)) {
        found.limit = launch->is_stated ? OCCUPANCY_GROUP_SIZE : OCCUPANCY_FULL;
        found.amount = sample->items;
    } else if (model->resident_groups >= groups_allowed(model, OCCUPANCY_LOCAL_MEMORY)) {
        found.limit = OCCUPANCY_LOCAL_MEMORY;
        found.amount = model->local_bytes;
    } else {
        found.limit = OCCUPANCY_PRIVATE_ARRAYS;
        found.amount = model->private_bytes;
    }
    return found;
}

Occupancy judge_occupancy(const Model *model, const Demand *demand)
{
    Occupancy found = tightest_limit(model);
    found.saving.busy[UNIT_LATENCY] = demand->busy[UNIT_LATENCY] * (1 - found.share);
    // Idle cores and idle lanes waste every unit of a core.
    double used = found.limit == OCCUPANCY_FEW_WORK_ITEMS
                      ? fmin(model->sample.groups / model->timings->cores, 1)
                  : found.limit == OCCUPANCY_GROUP_SIZE ? model->sample.items / group_lanes(model)
                                                        : 1;
    for (DeviceUnit unit = UNIT_SECOND_CACHE; unit <= UNIT_SPECIAL; unit++)
        if (unit != UNIT_LATENCY)
            found.saving.busy[unit] = demand->busy[unit] * (1 - used);
    if (found.limit == OCCUPANCY_GROUP_SIZE)
        found.saving.busy[UNIT_DISPATCH] =
            demand->busy[UNIT_DISPATCH] *
            fmax(1 - model->sample.items / (double)USUAL_GROUP_ITEMS, 0);
    return found;
}
