#include "checks/costs/survey.h"

#include "checks/costs/padding.h"
#include "checks/costs/peers.h"
#include "checks/costs/sharing.h"
#include "sim/machine.h"

#include <stdlib.h>
#include <string.h>

// Where a test like `id % 2 == 0` picks the work-items, the stride does not tell their pattern.
static bool stride_tells_pattern(const Facts *facts, const Site *site)
{
    const Polynomial *stride = lane_stride(facts, site);
    return polynomial_is_zero(stride) || (stride && !(facts->blocks[site->block].thinning &
                                                      VARIES_BY_ID_0 << facts->lane_dimension));
}

static void judge_by_stride(const Facts *facts, const Site *site, Verdict *verdict)
{
    const Polynomial *stride = lane_stride(facts, site);
    int64_t step = 0;
    if (facts->uniformity[site->address] & VARIES_BY_DATA)
        verdict->pattern = PATTERN_DATA_DEPENDENT;
    else if (!stride)
        verdict->pattern = PATTERN_UNKNOWN;
    else if (polynomial_is_constant(stride, &step) && llabs(step) <= site->size)
        verdict->pattern = step == 0 ? PATTERN_UNIFORM : PATTERN_CONTIGUOUS;
    else
        verdict->pattern = PATTERN_STRIDED;
    verdict->step = stride;
}

static void judge_by_measurement(const Facts *facts, const Site *site, Measurement measurement,
                                 bool is_first, Verdict *verdict)
{
    int64_t known_step = 0;
    bool is_named =
        lane_stride(facts, site) && !polynomial_is_constant(lane_stride(facts, site), &known_step);
    const Polynomial *step = is_named ? lane_stride(facts, site)
                             : measurement.step
                                 ? polynomial_constant(facts->code->arena, measurement.step)
                                 : NULL;
    Pattern pattern = measurement.pattern;
    bool disagrees = !is_first &&
                     (pattern == PATTERN_STRIDED || verdict->pattern == PATTERN_STRIDED) &&
                     (pattern != verdict->pattern || !polynomials_equal(step, verdict->step));
    // Normalised coordinates all fall into texel 0.
    bool is_blurred = site->is_image && pattern == PATTERN_UNIFORM && !lane_stride(facts, site);
    if ((pattern == PATTERN_STRIDED && !step) || (disagrees && !is_named) || is_blurred)
        pattern = PATTERN_IRREGULAR;
    verdict->pattern = is_first ? pattern : MAX(verdict->pattern, pattern);
    verdict->step = step;
}

// The first warp that costs at least the mean.
static const Request *typical_request(const Facts *facts, const Trace *trace, unsigned site,
                                      Cost mean)
{
    for (Warps warps = warps_of(facts, trace, site); warps_next(&warps);) {
        Cost cost = {0};
        cost_model(facts->code, site_of(facts->code, site))(facts->launch->device, &warps.request,
                                                            &cost);
        if (cost.bytes_moved >= mean.bytes_moved - 1e-6) {
            int64_t lowest = lowest_address(&warps.request);
            Request example = shifted_request(&warps.request, offset_in_object(lowest) - lowest);
            return arena_copy(facts->code->arena, &example, 1, sizeof example);
        }
    }
    return NULL;
}

bool has_undoubted_fault(const Verdict *verdict)
{
    for (Fault fault = 0; fault < FAULT_COUNT; fault++)
        if (is_beyond_doubt(verdict->faults[fault]))
            return true;
    return false;
}

static void take_details(const Facts *facts, const Trace *trace, unsigned index, Verdict *verdict)
{
    Candidate conflict = verdict->faults[FAULT_BANK_CONFLICT];
    if (has_undoubted_fault(verdict))
        verdict->example = typical_request(facts, trace, index, verdict->likeliest.cost);
    if (conflict.found && is_worth_pursuing(facts, conflict.doubts))
        verdict->padding = find_padding(facts, trace, index);
}

static void judge_faults(const Facts *facts, const Trace *trace, unsigned index,
                         Measurement measurement, bool is_first, Verdict *verdict)
{
    Candidate faults[FAULT_COUNT];
    find_candidates(facts, site_of(facts->code, index), measurement, faults);
    for (Fault fault = 0; fault < FAULT_COUNT; fault++)
        if (is_first)
            verdict->faults[fault] = faults[fault];
        else
            confirm_candidate(&verdict->faults[fault], faults[fault]);

    verdict->gain_from_peers = is_first ? 1 : verdict->gain_from_peers;
    if (!is_beyond_doubt(verdict->faults[FAULT_WASTE]))
        return;
    bool still_wasteful = false;
    double gain = gain_from_peers(facts, trace, index, &still_wasteful);
    verdict->faults[FAULT_WASTE].doubts = doubt_if(!still_wasteful, DOUBT_GAPS_FILLED);
    if (is_first && still_wasteful)
        verdict->gain_from_peers = gain;
}

static void judge_reuse(const Facts *facts, const Trace *trace, unsigned index, bool is_first,
                        Verdict *verdict)
{
    Candidate reuse = is_first ? may_be_reused(facts, site_of(facts->code, index)) : verdict->reuse;
    if (!reuse.found || !is_worth_pursuing(facts, reuse.doubts))
        return;
    unsigned readers = typical_readers(trace, index);
    reuse.found = readers >= MANY_READERS;
    if (is_first)
        verdict->reuse = reuse;
    else
        confirm_candidate(&verdict->reuse, reuse);
    if (reuse.found)
        verdict->readers = is_first ? readers : MIN(readers, verdict->readers);
}

static void judge_site(const Facts *facts, const Trace *trace, unsigned index, bool is_first,
                       Verdict *verdict)
{
    const Site *site = site_of(facts->code, index);
    Measurement measurement = measure_site(facts, trace, index);
    if (is_first)
        verdict->likeliest = measurement;
    // Samples that keep work-items away from a site say nothing about it.
    if (!measurement.is_known || !verdict->likeliest.is_known ||
        measurement.is_probed > verdict->likeliest.is_probed)
        return;
    if (!stride_tells_pattern(facts, site))
        judge_by_measurement(facts, site, measurement, is_first, verdict);

    judge_faults(facts, trace, index, measurement, is_first, verdict);
    judge_reuse(facts, trace, index, is_first, verdict);
    if (is_first)
        take_details(facts, trace, index, verdict);
}

static bool rests_on_guesses(const Facts *facts, const Site *site, const Verdict *verdict)
{
    unsigned uniformity = facts->uniformity[site->address] | facts->blocks[site->block].control;
    if (has_undoubted_fault(verdict) || is_beyond_doubt(verdict->reuse))
        return !facts->launch->is_stated || uniformity & VARIES_BY_GUESS;
    return verdict->likeliest.is_known && !stride_tells_pattern(facts, site) &&
           uniformity & (VARIES_BY_GUESS | VARIES_BY_SHAPE);
}

// True if the next scenario could change a verdict.
static bool judge_scenario(const Facts *facts, const Trace *trace, const bool *wanted,
                           bool is_first, Survey *survey)
{
    const Code *code = facts->code;
    bool goes_on = false;
    for (unsigned s = 0; s < code->sites->len; s++) {
        Verdict *verdict = &survey->verdicts[s];
        if (wanted[s] && (is_first || rests_on_guesses(facts, site_of(code, s), verdict)))
            judge_site(facts, trace, s, is_first, verdict);
        goes_on |= rests_on_guesses(facts, site_of(code, s), verdict);
    }
    for (unsigned o = 0; o < code->objects->len; o++) {
        Candidate *unshared = &survey->unshared[o];
        if (is_first && object_of(code, o)->space == SPACE_LOCAL)
            *unshared = never_shared(facts, trace, o);
        else if (is_beyond_doubt(*unshared))
            confirm_candidate(unshared, never_shared(facts, trace, o));
        goes_on |= is_beyond_doubt(*unshared);
    }
    return goes_on;
}

static bool is_worth_simulating(const Facts *facts, const Site *site)
{
    return !(facts->uniformity[site->address] & (VARIES_BY_DATA | VARIES_BY_OPAQUE)) &&
           !(site->is_image && stride_tells_pattern(facts, site));
}

// False where a measurement could only give figures. Whether a dense access is aligned is then for
// the host's values to say.
static bool may_give_finding(const Facts *facts, const Site *site, const Verdict *verdict)
{
    const Launch *launch = facts->launch;
    if (site->is_image)
        return false;
    return launch->is_stated || launch->settings->shows_withheld ||
           site->size <= launch->device->narrow_bytes ||
           launch->device->coalescing == COALESCING_IN_ORDER ||
           site_object(facts->code, site)->space != SPACE_GLOBAL ||
           !stride_tells_pattern(facts, site) || verdict->pattern > PATTERN_CONTIGUOUS ||
           !(facts->uniformity[site->address] & VARIES_BY_HOST_VALUE) ||
           may_be_reused(facts, site).found;
}

// The cost of an irregular site changes from group to group, so its mean needs more of them.
static bool needs_many_groups(const Facts *facts, const Site *site)
{
    return !site->is_image && !lane_stride(facts, site) && !facts->code->blocks[site->block].loop &&
           facts->uniformity[site->address] & VARIES_BY_GROUP;
}

static void weigh_swapping(const Facts *facts, const Site *site, Survey *survey)
{
    if (site->is_image || site_object(facts->code, site)->space != SPACE_GLOBAL)
        return;
    for (unsigned d = 0; d < 3; d++) {
        int64_t step = step_along(facts, site, d);
        bool stays_dense = polynomial_is_zero(facts->strides[d][site->address]) ||
                           (step > 0 && step <= site->size);
        survey->swapping_would_hurt[d] |= !stays_dense;
    }
}

Survey survey_sites(const Facts *facts)
{
    const Code *code = facts->code;
    Scenario scenarios[MAX_SCENARIOS];
    unsigned scenario_count = plan_scenarios(facts, scenarios);
    Survey survey = {.verdicts = ARENA_NEW(code->arena, Verdict, code->sites->len),
                     .unshared = ARENA_NEW(code->arena, Candidate, code->objects->len)};
    memcpy(survey.local_size, scenarios[0].local_size, sizeof survey.local_size);
    for (unsigned i = 0; i < scenario_count && !facts->launch->is_stated; i++)
        survey.shape_matters |=
            scenarios[i].local_size[facts->lane_dimension] < facts->launch->device->lanes;

    bool *wanted = ARENA_NEW(code->arena, bool, code->sites->len);
    bool goes_on = false;
    unsigned groups = USUAL_GROUPS;
    for (unsigned s = 0; s < code->sites->len; s++) {
        judge_by_stride(facts, site_of(code, s), &survey.verdicts[s]);
        wanted[s] = is_worth_simulating(facts, site_of(code, s));
        goes_on |= wanted[s] && (!facts->launch->settings->findings_suffice ||
                                 may_give_finding(facts, site_of(code, s), &survey.verdicts[s]));
        if (wanted[s] && needs_many_groups(facts, site_of(code, s)))
            groups = GROUPS_FOR_IRREGULAR_SITES;
    }
    for (unsigned i = 0; i < scenario_count && goes_on; i++) {
        g_autoptr(Trace) trace =
            simulate(facts, &scenarios[i], wanted, i == 0 ? groups : USUAL_GROUPS);
        goes_on = judge_scenario(facts, trace, wanted, i == 0, &survey);
    }
    for (unsigned s = 0; s < code->sites->len; s++)
        if (survey.verdicts[s].pattern == PATTERN_CONTIGUOUS)
            weigh_swapping(facts, site_of(code, s), &survey);
    return survey;
}
