#include "wording.h"

#include <string.h>

void report_by_cause(const Kernel *kernel, Reporter *reporter, AccessTest *test,
                     SameCause *same_cause, AccessReport *report_access)
{
    g_autofree bool *is_open = g_new0(bool, kernel->access_count + 1);
    for (size_t i = 0; i < kernel->access_count; i++)
        is_open[i] = test(&kernel->accesses[i], reporter_device(reporter));
    for (size_t i = 0; i < kernel->access_count; i++) {
        const Access *first = &kernel->accesses[i];
        if (!is_open[i])
            continue;
        report_access(kernel, first, reporter);
        report_calls(reporter, first);
        for (size_t k = i + 1; k < kernel->access_count; k++) {
            const Access *other = &kernel->accesses[k];
            if (!is_open[k] || !(first->site == other->site || same_cause(first, other)))
                continue;
            is_open[k] = false;
            if (other->range.line != first->range.line)
                report_note(reporter, other->range, "likewise here");
        }
    }
}

bool is_same_object(const Access *first, const Access *other)
{
    return strcmp(first->object, other->object) == 0;
}

const char *access_verb(const Kernel *kernel, const Access *access)
{
    bool updates = access->kind == KIND_ATOMIC;
    for (size_t i = 0; i < kernel->access_count; i++) {
        const Access *other = &kernel->accesses[i];
        updates |= other->kind != access->kind && other->pattern == access->pattern &&
                   range_compare(other->range, access->range) == 0 && is_same_object(access, other);
    }
    return updates ? "updating" : access->kind == KIND_READ ? "reading" : "writing";
}

char *shape_remark(const Kernel *kernel, const Access *access)
{
    if (!access->rests_on_shape)
        return g_strdup("");
    GString *text = g_string_new(NULL);
    g_string_printf(text, " (assuming work-groups of %u", kernel->local_size[0]);
    int rank = kernel->local_size[2] > 1 ? 3 : kernel->local_size[1] > 1 ? 2 : 1;
    for (int d = 1; d < rank; d++)
        g_string_append_printf(text, "x%u", kernel->local_size[d]);
    return g_string_free(g_string_append_c(text, ')'), false);
}

// A race stands at the later of its two lines.
static Hazard in_source_order(Hazard hazard)
{
    if (hazard.kind == HAZARD_RACE &&
        range_compare(hazard.party.at.range, hazard.other.at.range) < 0 &&
        hazard.party.at.range.line != hazard.other.at.range.line) {
        Party earlier = hazard.party;
        hazard.party = hazard.other;
        hazard.other = earlier;
    }
    return hazard;
}

void report_hazards(const Kernel *kernel, Reporter *reporter, HazardKind kind,
                    HazardReport *report_hazard)
{
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < kernel->hazard_count; i++) {
        Hazard hazard = in_source_order(kernel->hazards[i]);
        const Whereabouts *at = &hazard.party.at;
        if (hazard.kind != kind ||
            !g_hash_table_add(
                reported, g_strdup_printf("%s:%u:%s", at->range.path, at->range.line, hazard.name)))
            continue;
        report_hazard(&hazard, reporter);
        for (size_t k = 0; k < at->call_count; k++)
            report_note(reporter, at->calls[k], "called from here");
    }
}

const char *party_verb(const Party *party)
{
    return party->kind == KIND_READ ? "reads" : party->kind == KIND_WRITE ? "writes" : "updates";
}

Severity hazard_severity(const Hazard *hazard)
{
    return hazard->is_certain ? SEVERITY_ERROR : SEVERITY_WARNING;
}
