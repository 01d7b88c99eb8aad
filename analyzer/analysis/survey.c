#include "analysis/survey.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_GROUPS = 2, GROUPS_FOR_IRREGULAR_SITES = 8 };

// Up to this many elements for a warp are a few single accesses, like a tile's halo.
static const double few_elements = 2.5;

static const Polynomial *lane_slope(const Facts *facts, const Site *site)
{
    return facts->slopes[facts->lane_dimension][site->address];
}

// Where a test like `id % 2 == 0` picks the work-items, the slope does not tell their pattern.
static bool slope_tells_pattern(const Facts *facts, const Site *site)
{
    const Polynomial *slope = lane_slope(facts, site);
    return polynomial_is_zero(slope) ||
           (slope && !(facts->blocks[site->block].thinning & ON_ID_0 << facts->lane_dimension));
}

static void judge_by_slope(const Facts *facts, const Site *site, Verdict *verdict)
{
    const Polynomial *slope = lane_slope(facts, site);
    int64_t step = 0;
    if (facts->dependence[site->address] & ON_DATA)
        verdict->pattern = PATTERN_DATA_DEPENDENT;
    else if (!slope)
        verdict->pattern = PATTERN_UNKNOWN;
    else if (polynomial_is_constant(slope, &step) && llabs(step) <= site->size)
        verdict->pattern = step == 0 ? PATTERN_UNIFORM : PATTERN_CONTIGUOUS;
    else
        verdict->pattern = PATTERN_STRIDED;
    verdict->step = slope;
}

static void judge_by_measurement(const Facts *facts, const Site *site, Measurement measurement,
                                 bool is_first, Verdict *verdict)
{
    int64_t known_step = 0;
    bool is_named =
        lane_slope(facts, site) && !polynomial_is_constant(lane_slope(facts, site), &known_step);
    const Polynomial *step = is_named ? lane_slope(facts, site)
                             : measurement.step
                                 ? polynomial_constant(facts->code->arena, measurement.step)
                                 : NULL;
    Pattern pattern = measurement.pattern;
    bool disagrees = !is_first &&
                     (pattern == PATTERN_STRIDED || verdict->pattern == PATTERN_STRIDED) &&
                     (pattern != verdict->pattern || !polynomials_equal(step, verdict->step));
    // Normalised coordinates all fall into texel 0.
    bool is_blurred = site->is_image && pattern == PATTERN_UNIFORM && !lane_slope(facts, site);
    if ((pattern == PATTERN_STRIDED && !step) || (disagrees && !is_named) || is_blurred)
        pattern = PATTERN_IRREGULAR;
    verdict->pattern = is_first ? pattern : MAX(verdict->pattern, pattern);
    verdict->step = step;
}

static bool wastes_half(Cost cost)
{
    return cost.bytes_moved >= 2 * cost.bytes_needed - 1e-6;
}

// A contiguous access can straddle segments too, but that is a matter of alignment.
static bool could_be_wasteful(const Facts *facts, const Site *site, Measurement measurement)
{
    const Launch *launch = facts->launch;
    bool has_short_rows = launch->is_stated && measurement.pattern == PATTERN_CONTIGUOUS &&
                          (uint64_t)launch->local_size[facts->lane_dimension] * site->size <
                              launch->device->segment_bytes;
    return !site->is_image && object_of(facts->code, site->objects[0])->space == SPACE_GLOBAL &&
           (measurement.pattern > PATTERN_CONTIGUOUS || has_short_rows) &&
           measurement.cost.bytes_used > few_elements * site->used && wastes_half(measurement.cost);
}

static void judge_site(const Facts *facts, const Trace *trace, unsigned index, bool is_first,
                       Verdict *verdict)
{
    const Site *site = site_of(facts->code, index);
    Measurement measurement = measure_site(facts, trace, index);
    if (is_first)
        verdict->likeliest = measurement;
    if (!measurement.is_known || !verdict->likeliest.is_known)
        return;
    if (!slope_tells_pattern(facts, site))
        judge_by_measurement(facts, site, measurement, is_first, verdict);

    bool is_suspect =
        (is_first || verdict->is_wasteful) && could_be_wasteful(facts, site, measurement);
    Cost shared = is_suspect ? measure_with_peers(facts, trace, index) : (Cost){0};
    verdict->is_wasteful = is_suspect && wastes_half(shared);
    if (is_first) {
        // In proportion, so that the figures are the site's own unless a peer changes them.
        Cost own = measurement.cost;
        verdict->shared_cost = own;
        if (is_suspect && shared.bytes_used > 1.2 * own.bytes_used)
            verdict->shared_cost = shared;
    }
}

static bool rests_on_guesses(const Facts *facts, const Site *site, const Verdict *verdict)
{
    unsigned dependence = facts->dependence[site->address] | facts->blocks[site->block].control;
    if (verdict->is_wasteful)
        return !facts->launch->is_stated || dependence & ON_GUESS;
    return verdict->likeliest.is_known && !slope_tells_pattern(facts, site) &&
           dependence & (ON_GUESS | ON_SHAPE);
}

static bool is_worth_simulating(const Facts *facts, const Site *site)
{
    return !(facts->dependence[site->address] & (ON_DATA | ON_OPAQUE)) &&
           !(site->is_image && slope_tells_pattern(facts, site));
}

Survey survey_sites(const Facts *facts)
{
    const Code *code = facts->code;
    unsigned count = code->sites->len;
    Scenario scenarios[MAX_SCENARIOS];
    unsigned scenario_count = plan_scenarios(facts, scenarios);
    Survey survey = {.verdicts = ARENA_NEW(code->arena, Verdict, count)};
    memcpy(survey.local_size, scenarios[0].local_size, sizeof survey.local_size);

    bool *wanted = ARENA_NEW(code->arena, bool, count);
    bool goes_on = false;
    unsigned groups = USUAL_GROUPS;
    for (unsigned s = 0; s < count; s++) {
        const Site *site = site_of(code, s);
        judge_by_slope(facts, site, &survey.verdicts[s]);
        wanted[s] = is_worth_simulating(facts, site);
        goes_on |= wanted[s];
        if (wanted[s] && !site->is_image && !lane_slope(facts, site) &&
            !code->blocks[site->block].loop && facts->dependence[site->address] & ON_GROUP)
            groups = GROUPS_FOR_IRREGULAR_SITES;
    }
    for (unsigned i = 0; i < scenario_count && goes_on; i++) {
        g_autoptr(Trace) trace =
            simulate(facts, &scenarios[i], wanted, i == 0 ? groups : USUAL_GROUPS);
        goes_on = false;
        for (unsigned s = 0; s < count; s++) {
            Verdict *verdict = &survey.verdicts[s];
            if (wanted[s] && (i == 0 || rests_on_guesses(facts, site_of(code, s), verdict)))
                judge_site(facts, trace, s, i == 0, verdict);
            goes_on |= rests_on_guesses(facts, site_of(code, s), verdict);
        }
    }
    return survey;
}
