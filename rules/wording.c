#include "wording.h"

#include "cllint/arena.h"

// Lists of items by the name of their cause, in the order in which the causes first appear.
typedef struct {
    GPtrArray *lists;
    GHashTable *by_name;
} Causes;

static Causes causes_new(void)
{
    return (Causes){g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

static void causes_clear(Causes *causes)
{
    g_hash_table_unref(causes->by_name);
    g_ptr_array_unref(causes->lists);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Causes, causes_clear)

// Takes over `name`.
static GPtrArray *list_for(Causes *causes, char *name)
{
    GPtrArray *list = g_hash_table_lookup(causes->by_name, name);
    if (!list) {
        list = g_ptr_array_new();
        g_ptr_array_add(causes->lists, list);
    }
    g_hash_table_insert(causes->by_name, name, list);
    return list;
}

static void report_likewise(Reporter *reporter, Range first, Range other)
{
    if (other.line != first.line)
        report_note(reporter, other, "likewise here");
}

// Takes over `cause`. Candidates with other doubts are other findings.
static char *with_doubts(char *cause, Doubts doubts)
{
    g_autofree char *plain = cause;
    return g_strdup_printf("%x %s", doubts, plain);
}

static void report_savings(const Kernel *kernel, Reporter *reporter, const GPtrArray *accesses,
                           Advice advice)
{
    Demand saving = {0};
    bool is_known = false;
    for (unsigned i = 0; i < accesses->len; i++) {
        const Demand *savings = ((const Access *)accesses->pdata[i])->savings;
        is_known |= savings != NULL;
        if (savings)
            add_demand(&saving, &savings[advice], 1);
    }
    // Swapping the dimensions is one change, which mends every access that asks for it.
    const Access *first = accesses->pdata[0];
    if (advice == ADVICE_COALESCE && first->waste.layout == LAYOUT_SWAPPED_DIMENSIONS) {
        saving = (Demand){0};
        for (const Access *access = kernel->accesses;
             access < kernel->accesses + kernel->access_count; access++)
            if (access->savings && access->waste.layout == LAYOUT_SWAPPED_DIMENSIONS)
                add_demand(&saving, &access->savings[advice], 1);
    }
    if (is_known)
        report_saving(reporter, kernel, &saving);
}

void report_by_cause(const Kernel *kernel, Reporter *reporter, AccessTest *test, Cause *cause,
                     AccessReport *report_access)
{
    advise_by_cause(kernel, reporter, test, cause, report_access, ADVICE_COUNT);
}

void advise_by_cause(const Kernel *kernel, Reporter *reporter, AccessTest *test, Cause *cause,
                     AccessReport *report_access, Advice advice)
{
    const Device *device = reporter_device(reporter);
    g_auto(Causes) causes = causes_new();
    // An expression that may reach several objects is one cause, with doubts or without.
    GPtrArray *latest[2] = {0};
    unsigned latest_site[2] = {0};
    for (size_t i = 0; i < kernel->access_count; i++) {
        const Access *access = &kernel->accesses[i];
        Candidate candidate = test(access, device);
        if (!candidate.found)
            continue;
        bool is_doubted = candidate.doubts;
        if (!latest[is_doubted] || latest_site[is_doubted] != access->site)
            latest[is_doubted] = list_for(&causes, with_doubts(cause(access), candidate.doubts));
        latest_site[is_doubted] = access->site;
        g_ptr_array_add(latest[is_doubted], (void *)access);
    }
    for (unsigned c = 0; c < causes.lists->len; c++) {
        const GPtrArray *list = causes.lists->pdata[c];
        const Access *first = list->pdata[0];
        report_access(kernel, first, reporter);
        report_doubts(reporter, test(first, device).doubts);
        if (advice < ADVICE_COUNT)
            report_savings(kernel, reporter, list, advice);
        report_access_evidence(reporter, first);
        report_calls(reporter, first);
        for (unsigned i = 1; i < list->len; i++)
            report_likewise(reporter, first->range, ((const Access *)list->pdata[i])->range);
    }
}

char *by_object(const Access *access)
{
    return g_strdup(access->object);
}

const char *access_verb(const Access *access)
{
    return access->is_update ? "updating" : access->kind == KIND_READ ? "reading" : "writing";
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

static char *line_and_name(Range range, const char *name)
{
    return g_strdup_printf("%s:%u:%s", range.path, range.line, name);
}

// Barriers have one cause if the same guard or the same work-items skip them, and races if they
// are with the same access.
static char *cause_of(const Hazard *hazard)
{
    if (hazard->kind == HAZARD_RACE)
        return line_and_name(hazard->other.at.range, hazard->name);
    if (hazard->kind != HAZARD_DIVERGENCE)
        return line_and_name(hazard->party.at.range, hazard->name);
    if (hazard->detail)
        return line_and_name(hazard->other.at.range, hazard->detail);
    return g_strdup_printf("%s, %s, %d", hazard->party.work_item, hazard->other.work_item,
                           hazard->is_certain);
}

void report_hazards(const Kernel *kernel, Reporter *reporter, HazardKind kind,
                    HazardReport *report_hazard)
{
    if (kernel->hazard_count == 0)
        return;
    g_auto(Causes) causes = causes_new();
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Arena) arena = arena_new();
    Hazard *hazards = ARENA_NEW(arena, Hazard, kernel->hazard_count);
    for (size_t i = 0; i < kernel->hazard_count; i++) {
        Hazard *hazard = &hazards[i];
        *hazard = in_source_order(kernel->hazards[i]);
        if (hazard->kind == kind &&
            g_hash_table_add(
                places,
                with_doubts(line_and_name(hazard->party.at.range, hazard->name), hazard->doubts)))
            g_ptr_array_add(list_for(&causes, with_doubts(cause_of(hazard), hazard->doubts)),
                            hazard);
    }
    for (unsigned c = 0; c < causes.lists->len; c++) {
        const GPtrArray *list = causes.lists->pdata[c];
        const Hazard *first = list->pdata[0];
        report_hazard(first, reporter);
        report_doubts(reporter, first->doubts);
        if (first->arguments)
            report_note(reporter, first->party.at.range, "this happens with %s", first->arguments);
        report_hazard_evidence(reporter, first);
        report_callers(reporter, first->party.at);
        for (unsigned i = 1; i < list->len; i++)
            report_likewise(reporter, first->party.at.range,
                            ((const Hazard *)list->pdata[i])->party.at.range);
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
