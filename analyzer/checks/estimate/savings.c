// Each saving is the site's demand now, less its demand in the form that the advice asks for.
#include "checks/estimate/savings.h"

#include "checks/costs/candidates.h"
#include "checks/estimate/assumptions.h"
#include "checks/estimate/estimate.h"

#include <math.h>

typedef struct {
    Model *model;
    const Demand *total;
    unsigned retimings;
    bool is_widened;
} Advisor;

// The waiting that goes away if the site's traffic becomes `better`.
static double waiting_saved(Advisor *advisor, unsigned site, SiteTraffic better)
{
    Model *model = advisor->model;
    if (advisor->retimings++ >= MOST_RETIMINGS)
        return 0;
    SiteTraffic present = model->traffic[site];
    model->traffic[site] = better;
    double saved = advisor->total->busy[UNIT_LATENCY] - waiting_time(model, NULL);
    model->traffic[site] = present;
    return fmax(saved, 0);
}

static Demand with_fewer_passes(Advisor *advisor, unsigned site, const Demand *demand,
                                double passes)
{
    SiteTraffic better = advisor->model->traffic[site];
    Demand saving = {0};
    if (passes >= better.passes)
        return saving;
    saving.busy[UNIT_FIRST_CACHE] = demand->busy[UNIT_FIRST_CACHE] * (1 - passes / better.passes);
    better.passes = passes;
    saving.busy[UNIT_LATENCY] = waiting_saved(advisor, site, better);
    return saving;
}

// One access before or after the loop remains, and with it the traffic to DRAM.
static Demand kept_private(Advisor *advisor, const Access *access, const Demand *demand)
{
    Model *model = advisor->model;
    const Code *code = model->facts->code;
    const Loop *loop = code->blocks[site_of(code, access->site)->block].loop;
    double kept = access->repetition.found && loop
                      ? 1 / fmax(mean_trips(code, model->sample.serial_runs, loop), 1)
                      : 0;
    Demand saving = {0};
    add_demand(&saving, demand, 1 - kept);
    saving.busy[UNIT_DRAM] = 0;
    if (access->kind == KIND_READ)
        saving.busy[UNIT_SECOND_CACHE] = 0;
    saving.busy[UNIT_LATENCY] = waiting_saved(advisor, access->site, (SiteTraffic){0});
    return saving;
}

// Fewer work-items do the same, which is counted at the first narrow access.
static Demand widened(Advisor *advisor, const Access *access)
{
    static const DeviceUnit units[] = {UNIT_FIRST_CACHE, UNIT_LATENCY, UNIT_DISPATCH};
    double part = (double)access->size / advisor->model->facts->launch->device->wide_bytes;
    Demand saving = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(units) && !advisor->is_widened; i++)
        saving.busy[units[i]] = advisor->total->busy[units[i]] * (1 - part);
    advisor->is_widened = true;
    return saving;
}

static Candidate candidate_for(const Device *device, const Access *access, Advice advice)
{
    switch (advice) {
    case ADVICE_COALESCE:
        return (Candidate){access->waste.found, access->waste.doubts};
    case ADVICE_ALIGN:
        return (Candidate){access->misalignment.found, access->misalignment.doubts};
    case ADVICE_PAD:
        return (Candidate){access->conflict.ways > 0, access->conflict.doubts};
    case ADVICE_WIDEN:
        return (Candidate){access->is_streaming && access->space == SPACE_GLOBAL &&
                               access->size > 0 && access->size <= device->narrow_bytes &&
                               !access->has_neighbors,
                           access->streaming_doubts};
    case ADVICE_STAGE:
        return (Candidate){access->readers > 0, access->reader_doubts};
    default:
        return (Candidate){access->repetition.found || access->reload_cause || access->is_unshared,
                           access->is_unshared ? access->unshared_doubts : 0};
    }
}

bool may_need_advice(const Facts *facts, const Kernel *kernel)
{
    for (size_t i = 0; i < kernel->access_count; i++) {
        for (Advice advice = 0; advice < ADVICE_COUNT; advice++) {
            Candidate candidate =
                candidate_for(facts->launch->device, &kernel->accesses[i], advice);
            if (candidate.found && is_worth_pursuing(facts, candidate.doubts))
                return true;
        }
    }
    return may_have_low_occupancy(facts);
}

static Demand saving_of(Advisor *advisor, const Access *access, const Demand *demand, Advice advice)
{
    Model *model = advisor->model;
    unsigned site = access->site;
    Demand saving = {0};
    switch (advice) {
    case ADVICE_COALESCE: {
        Demand dense = site_demand(model, site, true);
        saving = *demand;
        add_demand(&saving, &dense, -1);
        saving.busy[UNIT_LATENCY] = with_fewer_passes(advisor, site, demand, 1).busy[UNIT_LATENCY];
        return saving;
    }
    case ADVICE_ALIGN:
        saving.busy[UNIT_SECOND_CACHE] =
            demand->busy[UNIT_SECOND_CACHE] *
            (1 - access->misalignment.bytes_moved_if_aligned / fmax(access->cost.bytes_moved, 1));
        return saving;
    case ADVICE_PAD:
        return with_fewer_passes(advisor, site, demand,
                                 model->traffic[site].passes / access->conflict.ways);
    case ADVICE_WIDEN:
        return widened(advisor, access);
    case ADVICE_STAGE:
        return with_fewer_passes(
            advisor, site, demand,
            ceil(model->sample.requests[site].cost.bytes_used / model->timings->line_bytes));
    default:
        return kept_private(advisor, access, demand);
    }
}

void find_savings(Model *model, const Demand *demands, Arena *arena, Kernel *kernel)
{
    Advisor advisor = {.model = model, .total = &kernel->estimate->demand};
    const Code *code = model->facts->code;
    for (Access *access = kernel->accesses; access < kernel->accesses + kernel->access_count;
         access++) {
        // An expression that may reach several objects is paid for once.
        bool is_repeat = access > kernel->accesses && access[-1].site == access->site;
        if (is_repeat)
            continue;
        bool is_reached = model->sample.warp_runs[site_of(code, access->site)->block] > 0;
        Demand *savings = NULL;
        Demand best = {0};
        for (Advice advice = 0; advice < ADVICE_COUNT; advice++) {
            Candidate candidate = candidate_for(model->facts->launch->device, access, advice);
            if (!candidate.found)
                continue;
            savings = savings ? savings : ARENA_NEW(arena, Demand, ADVICE_COUNT);
            if (!is_reached)
                continue;
            savings[advice] = saving_of(&advisor, access, &demands[access->site], advice);
            for (DeviceUnit unit = 0; unit < UNIT_COUNT && !candidate.doubts; unit++)
                best.busy[unit] = fmax(best.busy[unit], savings[advice].busy[unit]);
        }
        access->savings = savings;
        add_demand(&kernel->estimate->all_savings, &best, 1);
    }
}
