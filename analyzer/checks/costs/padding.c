#include "checks/costs/padding.h"

#include "devices/coverage.h"
#include "sim/machine.h"

#include <math.h>
#include <stdlib.h>

// The passes beyond the least that a site's warps would take, with `padding`.
// The count stops once it is above `enough`.
static double extra_passes(const Facts *facts, const Trace *trace, unsigned site, Padding padding,
                           double enough)
{
    int64_t element = site_object(facts->code, site_of(facts->code, site))->element_size;
    double extra = 0;
    Request last = {0};
    double last_extra = 0;
    Warps warps = warps_of(facts, trace, site);
    for (unsigned count = 0;
         count < WARPS_PER_PADDING_TRIAL && extra <= enough && warps_next(&warps); count++) {
        for (unsigned lane = 0; padding.elements && lane < facts->launch->device->lanes; lane++) {
            int64_t *address = &warps.request.address[lane];
            *address += offset_in_object(*address) / (padding.period * element) * padding.elements *
                        element;
        }
        // A move by whole words, of the widest kind, only renames the banks.
        if (!is_moved_copy(&last, &warps.request, facts->launch->device->lanes) ||
            distance_between(&last, &warps.request) % WIDEST_WORD != 0) {
            Cost cost = {0};
            last = warps.request;
            last_extra = device_local_cost(facts->launch->device, &last, &cost)
                             ? cost.transactions * (1 - cost.bytes_needed / cost.bytes_moved)
                             : 0;
        }
        extra += last_extra;
    }
    return extra;
}

static bool harms_some_site(const Facts *facts, const Trace *trace, unsigned object,
                            Padding padding)
{
    const GArray *sites = object_of(facts->code, object)->sites;
    for (unsigned i = 0; i < sites->len; i++) {
        unsigned s = g_array_index(sites, unsigned, i);
        if (site_of(facts->code, s)->objects[0] != object || !is_traced(trace, s))
            continue;
        double padded = extra_passes(facts, trace, s, padding, INFINITY);
        if (padded > 0 && padded > extra_passes(facts, trace, s, (Padding){0}, padded))
            return true;
    }
    return false;
}

// The sites of an array mostly ask about the same few paddings.
static bool is_harmful(const Facts *facts, const Trace *trace, unsigned object, Padding padding)
{
    g_autofree char *key = g_strdup_printf("%u %u %u", object, padding.period, padding.elements);
    void *harms = NULL;
    if (!g_hash_table_lookup_extended(trace->tried_paddings, key, NULL, &harms)) {
        harms = GINT_TO_POINTER(harms_some_site(facts, trace, object, padding));
        g_hash_table_insert(trace->tried_paddings, g_steal_pointer(&key), harms);
    }
    return harms != NULL;
}

// The greatest common divisor of the distances between lanes that meet in one bank.
static int64_t conflict_distance(const Facts *facts, const Trace *trace, unsigned site)
{
    const Device *device = facts->launch->device;
    int64_t divisor = 0;
    Warps warps = warps_of(facts, trace, site);
    for (unsigned count = 0; count < WARPS_PER_PADDING_TRIAL && warps_next(&warps); count++) {
        const Request *request = &warps.request;
        for (uint64_t a = request->active; a; a &= a - 1) {
            for (uint64_t b = a & (a - 1); b; b &= b - 1) {
                int64_t distance = llabs(request->address[__builtin_ctzll(a)] -
                                         request->address[__builtin_ctzll(b)]);
                if (distance % ((int64_t)device->banks * BANK_BYTES) != 0)
                    continue;
                for (int64_t rest; distance; divisor = distance, distance = rest)
                    rest = divisor % distance;
            }
        }
    }
    return divisor;
}

Padding find_padding(const Facts *facts, const Trace *trace, unsigned index)
{
    const Site *site = site_of(facts->code, index);
    const Object *object = site_object(facts->code, site);
    unsigned all_banks = facts->launch->device->banks * BANK_BYTES;
    int64_t step = 0;
    polynomial_is_constant(facts->strides[facts->lane_dimension][site->address], &step);
    // The declared rows, the rows that the index implies, one round of the banks, and the rows
    // between the lanes in conflict, also where those lanes lie a few rows apart.
    int64_t distance = conflict_distance(facts, trace, index);
    int64_t periods[] = {object->row_size, llabs(step) * 2 >= all_banks ? llabs(step) : 0,
                         all_banks,        distance,
                         distance / 2,     distance / 4,
                         distance / 8,     distance * 2,
                         distance * 4};

    Padding fallback = {0};
    for (size_t p = 0; p < G_N_ELEMENTS(periods); p++) {
        if (periods[p] < 2 * (int64_t)object->element_size ||
            periods[p] % object->element_size != 0 || periods[p] > INT_MAX)
            continue;
        Padding padding = {.period = (unsigned)(periods[p] / object->element_size),
                           .is_declared_row = p == 0};
        for (padding.elements = 1;
             padding.elements <= MIN(MOST_PADDING_ELEMENTS, padding.period / 2);
             padding.elements++) {
            if (extra_passes(facts, trace, index, padding, 0) > 0)
                continue;
            padding.harms_others = is_harmful(facts, trace, site->objects[0], padding);
            if (!padding.harms_others)
                return padding;
            fallback = fallback.elements ? fallback : padding;
        }
    }
    return fallback;
}
