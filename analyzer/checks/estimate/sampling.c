// Runs a few groups of the launch, and of each counted loop a few iterations, which stand for all
// the others. A work-item is in a block with a probability, since a test of loaded data or of a
// switch that nothing states goes each way half of the time.
#include "checks/estimate/sampling.h"

#include "checks/estimate/assumptions.h"
#include "checks/estimate/requests.h"
#include "checks/estimate/typical_launch.h"
#include "ir/evaluate.h"
#include "sim/counters.h"

#include <math.h>

// The work-items that wait in a block.
typedef struct {
    LaneSet lanes;
    float *chances; // by work-item
} Arrivals;

typedef struct {
    const Facts *facts;
    const Timings *timings;
    const unsigned *sizes;
    Sample *sample;
    Machine *machine;
    Arrivals *arrivals;     // by block
    double *serial_runs;    // by block, in this group
    double *request_counts; // by site
    double scale;           // the iterations that the present one stands for
    unsigned assumed_depth; // of the loops around it whose length is assumed
    bool is_undecided;      // the test of the innermost loop could not be told
} Sampler;

static void run_blocks(Sampler *sampler, const Loop *loop, unsigned first, unsigned last);

static void set_phis(Sampler *sampler, const Edge *edge, const LaneSet *lanes)
{
    Machine *machine = sampler->machine;
    const Code *code = sampler->facts->code;
    const GArray *ops = code->blocks[edge->target].ops;
    const LaneSet *arrived = &sampler->arrivals[edge->target].lanes;
    for (unsigned i = 0; i < ops->len; i++) {
        Value value = g_array_index(ops, Value, i);
        const Op *op = op_of(code, value);
        if (op->opcode != OP_PHI || !sampler->facts->is_needed[value])
            continue;
        const Register *input = &machine->registers[op->inputs[edge->input]];
        // Of two alternatives that are both possible, the first serves.
        LaneSet fresh = *lanes;
        for (size_t w = 0; w < G_N_ELEMENTS(fresh.words); w++)
            fresh.words[w] &= ~arrived->words[w];
        if (!lanes_any(arrived))
            machine_copy(machine, &machine->registers[value], input);
        else if (lanes_any(&fresh))
            machine_merge(machine, &machine->registers[value], input, &fresh, arrived);
    }
}

static void send(Sampler *sampler, const Edge *edge, const LaneSet *lanes, const float *chances)
{
    Arrivals *target = &sampler->arrivals[edge->target];
    if (!lanes_any(lanes))
        return;
    set_phis(sampler, edge, lanes);
    if (!target->chances)
        target->chances = g_new(float, sampler->machine->lane_count);
    if (!lanes_any(&target->lanes)) {
        target->lanes = *lanes;
        memcpy(target->chances, chances, sampler->machine->lane_count * sizeof(float));
        return;
    }
    FOR_EACH_LANE (lane, lanes) {
        float before = lanes_have(&target->lanes, lane) ? target->chances[lane] : 0;
        target->chances[lane] = MIN(before + chances[lane], 1);
        lanes_add(&target->lanes, lane);
    }
}

// As in `if (mode == 2)`, where no sample is likelier than another.
static bool is_switch(const Facts *facts, Value condition)
{
    unsigned uniformity = facts->uniformity[condition];
    return uniformity & VARIES_BY_HOST_VALUE &&
           (!is_inequality(op_of(facts->code, condition)->opcode) &&
            (!(uniformity & VARIES_BY_IDS) || uniformity & VARIES_BY_ROW_DATA)) &&
           op_of(facts->code, condition)->opcode != OP_PHI;
}

static void branch(Sampler *sampler, unsigned index, const Arrivals *here)
{
    const Facts *facts = sampler->facts;
    const Block *block = &facts->code->blocks[index];
    const Edge *end = block->edges + block->edge_count;
    const Edge *inward = way_into_bounds(facts, index);
    if (inward) {
        send(sampler, inward, &here->lanes, here->chances);
        return;
    }
    unsigned inside = 0; // an exit that cannot be told is not taken
    for (const Edge *edge = block->edges; edge < end; edge++)
        inside += !block->loop || loop_contains(block->loop, edge->target);
    for (const Edge *edge = block->edges; edge < end; edge++) {
        if (block->loop && !loop_contains(block->loop, edge->target))
            continue;
        Value condition = edge->condition;
        const Register *truth = &sampler->machine->registers[condition];
        bool is_open = condition && is_switch(facts, condition);
        bool stays_whole = condition && facts->uniformity[condition] & VARIES_BY_GUESS &&
                           is_bounds_test(facts, condition);
        unsigned first = lanes_first(&here->lanes);
        int64_t for_all = condition ? register_at(truth, first) : 1;
        if (!is_open && for_all != UNKNOWN_NUMBER &&
            (!condition || !truth->differs || stays_whole)) {
            if (for_all)
                send(sampler, edge, &here->lanes, here->chances);
            continue;
        }
        float chances[MAX_GROUP_SIZE];
        memset(chances, 0, sampler->machine->lane_count * sizeof(float));
        LaneSet lanes = {0};
        FOR_EACH_LANE (lane, &here->lanes) {
            int64_t holds = is_open ? UNKNOWN_NUMBER : register_at(truth, lane);
            bool is_unknown = holds == UNKNOWN_NUMBER;
            sampler->is_undecided |= is_unknown && block->loop && block->loop->test == index;
            chances[lane] = here->chances[lane] / (is_unknown ? (float)inside : 1);
            if (holds)
                lanes_add(&lanes, lane);
        }
        send(sampler, edge, &lanes, chances);
    }
}

// Fills in the probability that each warp runs the block, and returns the largest.
static double weigh_warps(const Sampler *sampler, unsigned block, const Arrivals *here,
                          double *weights)
{
    unsigned lanes = sampler->facts->launch->device->lanes;
    bool is_divergent = sampler->facts->blocks[block].control & VARIES_BY_DATA;
    double most = 0;
    FOR_EACH_LANE (lane, &here->lanes) {
        double *weight = &weights[lane / lanes];
        double chance = here->chances[lane];
        *weight = is_divergent ? *weight + (1 - *weight) * chance : MAX(*weight, chance);
        most = MAX(most, *weight);
    }
    return most;
}

// The first and the last warp that come here stand for all.
static void measure_access(Sampler *sampler, const Op *op, const Arrivals *here,
                           const double *weights)
{
    unsigned ends[2] = {UINT_MAX, 0};
    double total = 0;
    for (unsigned warp = 0; warp < sampler->sample->warps; warp++) {
        ends[0] = weights[warp] > 0 ? MIN(ends[0], warp) : ends[0];
        ends[1] = weights[warp] > 0 ? warp : ends[1];
        total += weights[warp] * sampler->scale;
    }
    unsigned site = (unsigned)op->number;
    const Site *access = site_of(sampler->facts->code, site);
    bool are_alike =
        lane_stride(sampler->facts, access) && !sampler->facts->blocks[access->block].thinning;
    unsigned count = ends[0] == ends[1] || are_alike ? 1 : 2;
    for (unsigned i = 0; i < count && total > 0; i++) {
        RequestMeans one = measure_request(sampler->machine, sampler->timings, site,
                                           sampler->sizes[site], &here->lanes, ends[i]);
        add_request(&sampler->sample->requests[site], one, total / count);
    }
    sampler->request_counts[site] += total;
}

static void run_block(Sampler *sampler, unsigned index)
{
    const Facts *facts = sampler->facts;
    Machine *machine = sampler->machine;
    float chances[MAX_GROUP_SIZE];
    Arrivals here = {sampler->arrivals[index].lanes, chances};
    memcpy(chances, sampler->arrivals[index].chances, machine->lane_count * sizeof(float));
    sampler->arrivals[index].lanes = (LaneSet){0};

    double weights[MAX_GROUP_SIZE];
    memset(weights, 0, sampler->sample->warps * sizeof(double));
    sampler->serial_runs[index] += weigh_warps(sampler, index, &here, weights) * sampler->scale;
    for (unsigned warp = 0; warp < sampler->sample->warps; warp++)
        sampler->sample->warp_runs[index] += weights[warp] * sampler->scale;

    const GArray *ops = facts->code->blocks[index].ops;
    for (unsigned i = 0; i < ops->len; i++) {
        Value value = g_array_index(ops, Value, i);
        const Op *op = op_of(facts->code, value);
        if (op->opcode == OP_ACCESS)
            measure_access(sampler, op, &here, weights);
        else if (facts->is_needed[value] && op->opcode != OP_PHI)
            machine_run(machine, value, &here.lanes);
    }
    machine->work += machine->lane_count;
    branch(sampler, index, &here);
}

static void run_iteration(Sampler *sampler, const Loop *loop, double scale)
{
    double outer = sampler->scale;
    sampler->scale *= scale;
    run_block(sampler, loop->header);
    run_blocks(sampler, loop, loop->header + 1, loop->last);
    sampler->scale = outer;
}

static void admit(Sampler *sampler, const Loop *loop, const Arrivals *entering)
{
    Arrivals *header = &sampler->arrivals[loop->header];
    header->lanes = entering->lanes;
    memcpy(header->chances, entering->chances, sampler->machine->lane_count * sizeof(float));
}

static double assume_trips(Sampler *sampler)
{
    sampler->sample->has_assumed_trips = true;
    static const double trips[] = {TYPICAL_TRIPS, TYPICAL_INNER_TRIPS, TYPICAL_INNERMOST_TRIPS};
    unsigned depth = sampler->assumed_depth++;
    return trips[MIN(depth, G_N_ELEMENTS(trips) - 1)];
}

static void run_counted(Sampler *sampler, const Loop *loop, const Arrivals *entering, double trips)
{
    Machine *machine = sampler->machine;
    double count = machine->work > SAMPLING_BUDGET ? 1
                   : loop->parent                  ? SAMPLED_ITERATIONS / 2
                                                   : SAMPLED_ITERATIONS;
    count = trips <= count + 1 && count > 1 ? trips : fmin(count, trips);
    int64_t at = 0;
    for (int i = 0; i < (int)count; i++) {
        int64_t next = (int64_t)((i + 0.5) * trips / count);
        // Odd and even iterations often differ.
        next -= trips >= 4 * count && (next + i) % 2;
        skip_iterations(machine, loop, next - at);
        admit(sampler, loop, entering);
        run_iteration(sampler, loop, trips / count);
        at = next + lanes_any(&sampler->arrivals[loop->header].lanes);
    }
    skip_iterations(machine, loop, (int64_t)trips - at);
}

static void run_uncounted(Sampler *sampler, const Loop *loop)
{
    const LaneSet *waiting = &sampler->arrivals[loop->header].lanes;
    bool retries = sampler->facts->loop_exits[loop->index] & VARIES_BY_ATOMIC;
    for (int i = 0; lanes_any(waiting) && !(retries && i == TYPICAL_RETRIES); i++) {
        bool gives_up = i == MOST_RUN_ITERATIONS || sampler->machine->work > SAMPLING_BUDGET ||
                        (i > 0 && sampler->is_undecided && !retries);
        sampler->is_undecided = false;
        run_iteration(sampler, loop, gives_up ? fmax(assume_trips(sampler) - i, 1) : 1);
        if (gives_up)
            return;
    }
}

// The most iterations that any work-item makes; NaN if the loop has no counter.
static double count_trips(Sampler *sampler, const Loop *loop, const LaneSet *lanes)
{
    Countdown countdowns[MAX_COUNTDOWNS];
    unsigned count = find_countdowns(sampler->facts, loop, countdowns);
    if (count == 0)
        return NAN;
    double trips = NAN;
    FOR_EACH_LANE (lane, lanes)
        trips = fmax(trips, trips_left(sampler->machine, countdowns, count, lane));
    unsigned uniformity = 0;
    for (unsigned i = 0; i < count; i++)
        FOR_EACH_TERM (term, countdowns[i].distance)
            FOR_EACH_ATOM (atom, term)
                uniformity |= sampler->facts->uniformity[*atom];
    // Limits that are loaded from two places get one sample, and so no distance.
    if (isnan(trips) || uniformity & (VARIES_BY_DATA | VARIES_BY_OPAQUE) ||
        (uniformity & VARIES_BY_HOST_VALUE && trips == 0))
        return assume_trips(sampler);
    if (uniformity & VARIES_BY_HOST_VALUE)
        return fmin(trips, assume_trips(sampler));
    // A test at the end follows an iteration that it does not count.
    return fmin(trips, 0x1p40) + (loop->test == loop->last);
}

static const Edge *any_exit(const Code *code, const Loop *loop)
{
    const Edge *exit = loop_exit(code, loop);
    for (unsigned b = loop->header; !exit && b <= loop->last; b++)
        for (unsigned e = 0; e < code->blocks[b].edge_count; e++)
            if (!loop_contains(loop, code->blocks[b].edges[e].target))
                exit = &code->blocks[b].edges[e];
    return exit;
}

// Whoever enters a loop comes out at its own exit.
static void run_loop(Sampler *sampler, const Loop *loop)
{
    Arrivals *header = &sampler->arrivals[loop->header];
    g_autofree float *chances =
        g_memdup2(header->chances, sampler->machine->lane_count * sizeof(float));
    Arrivals entering = {header->lanes, chances};
    unsigned depth = sampler->assumed_depth;
    bool was_undecided = sampler->is_undecided;
    double trips = count_trips(sampler, loop, &entering.lanes);
    if (isnan(trips))
        run_uncounted(sampler, loop);
    else
        run_counted(sampler, loop, &entering, trips);
    header->lanes = (LaneSet){0};
    sampler->assumed_depth = depth;
    sampler->is_undecided = was_undecided;
    const Edge *exit = any_exit(sampler->facts->code, loop);
    if (exit)
        send(sampler, exit, &entering.lanes, chances);
}

static void run_blocks(Sampler *sampler, const Loop *loop, unsigned first, unsigned last)
{
    for (unsigned b = first; b <= last; b++) {
        const Loop *inner = sampler->facts->code->blocks[b].loop;
        if (!lanes_any(&sampler->arrivals[b].lanes))
            continue;
        if (inner && inner != loop && inner->header == b) {
            run_loop(sampler, inner);
            b = inner->last;
        } else {
            run_block(sampler, b);
        }
    }
}

// Returns how much its busiest work-item does.
static double run_group(Sampler *sampler, const uint64_t group[3])
{
    const Code *code = sampler->facts->code;
    machine_start_group(sampler->machine, group);
    memset(sampler->serial_runs, 0, code->block_count * sizeof(double));
    for (unsigned b = 0; b < code->block_count; b++)
        sampler->arrivals[b].lanes = (LaneSet){0};
    for (unsigned lane = 0; lane < sampler->machine->lane_count; lane++) {
        lanes_add(&sampler->arrivals[0].lanes, lane);
        sampler->arrivals[0].chances[lane] = 1;
    }
    run_blocks(sampler, NULL, 0, code->block_count - 1);
    double work = 0;
    for (unsigned b = 0; b < code->block_count; b++)
        work += sampler->serial_runs[b] * code->blocks[b].ops->len;
    return work;
}

// Returns how much the mean group's busiest work-item does.
static double run_groups(Sampler *sampler)
{
    const Code *code = sampler->facts->code;
    Sample *sample = sampler->sample;
    uint64_t groups[SAMPLED_GROUPS][3];
    unsigned count = choose_groups(sampler->facts, &sample->scenario, groups);
    double longest = -1;
    double total = 0;
    for (unsigned g = 0; g < count; g++) {
        double work = run_group(sampler, groups[g]);
        for (unsigned b = 0; b < code->block_count; b++) {
            sample->serial_runs[b] += sampler->serial_runs[b] / count;
            sample->longest_runs[b] =
                work > longest ? sampler->serial_runs[b] : sample->longest_runs[b];
        }
        longest = fmax(longest, work);
        total += work;
    }
    sample->imbalance = total > 0 ? longest * count / total : 1;
    for (unsigned b = 0; b < code->block_count; b++)
        sample->warp_runs[b] /= count;
    for (unsigned s = 0; s < code->sites->len; s++) {
        RequestMeans sum = sample->requests[s];
        sample->requests[s] = (RequestMeans){0};
        if (sampler->request_counts[s] > 0)
            add_request(&sample->requests[s], sum, 1 / sampler->request_counts[s]);
    }
    return total / count;
}

Sample sample_launch(const Facts *facts, const Timings *timings, const unsigned *sizes)
{
    const Code *code = facts->code;
    Sample sample = {.scenario = typical_launch(facts),
                     .groups = 1,
                     .warp_runs = ARENA_NEW(code->arena, double, code->block_count),
                     .serial_runs = ARENA_NEW(code->arena, double, code->block_count),
                     .longest_runs = ARENA_NEW(code->arena, double, code->block_count),
                     .requests = ARENA_NEW(code->arena, RequestMeans, code->sites->len)};
    sample.items = simulated_items(&sample.scenario);
    sample.warps = (sample.items - 1) / facts->launch->device->lanes + 1;

    g_autoptr(Machine) machine = machine_new(facts, &sample.scenario);
    Sampler sampler = {.facts = facts,
                       .timings = timings,
                       .sizes = sizes,
                       .sample = &sample,
                       .machine = machine,
                       .arrivals = ARENA_NEW(code->arena, Arrivals, code->block_count),
                       .serial_runs = ARENA_NEW(code->arena, double, code->block_count),
                       .request_counts = ARENA_NEW(code->arena, double, code->sites->len),
                       .scale = 1};
    sampler.arrivals[0].chances = g_new(float, sample.items);
    if (run_groups(&sampler) > HEAVY_WORK_ITEM && !facts->launch->global_size[0])
        shrink_launch(&sample.scenario, HEAVY_LAUNCH_DIVISOR);
    for (int d = 0; d < 3; d++)
        sample.groups *= (double)groups_along(&sample.scenario, d);
    for (unsigned b = 0; b < code->block_count; b++)
        g_free(sampler.arrivals[b].chances);
    return sample;
}

double mean_trips(const Code *code, const double *runs, const Loop *loop)
{
    double entries = loop_entries(code, runs, loop);
    return entries > 0 ? runs[loop->header] / entries : 0;
}
