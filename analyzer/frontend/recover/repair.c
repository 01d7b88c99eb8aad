// The loop of repair: parse, take the first step that applies, and parse again.
#include "frontend/recover/repair.h"

enum {
    MAX_GUESSING_ROUNDS = 64,
    MAX_ROUNDS = MAX_GUESSING_ROUNDS + 24, // blanking breaks one layer of users in each round
    // Effort is counted in bytes parsed, not in time, so that results do not vary with the load.
    EFFORT_OF_EMPTY_PARSE = 30000,
    EFFORT_OF_ERROR = 300,
    MAX_EFFORT = 24 << 20,
};

typedef struct {
    bool (*take)(Repair *repair, const GArray *diagnostics);
    bool is_guess;
} Step;

// From the one that loses least to the one that loses most.
static const Step steps[] = {
    // These need no guess.
    {remove_access_qualifiers, false},
    {neutralize_assembly, false},
    {declare_vendor_builtins, false},
    // These find real definitions.
    {unwrap_placeholders, true},
    {find_includes, true},
    {satisfy_guards, true},
    {raise_standard_on_evidence, true},
    {enable_includes, true},
    {enable_defining_branches, true},
    {number_pasted_names, true},
    {choose_image_suffixes, true},
    {join_siblings, true},
    // These make some up.
    {add_stand_ins, true},
    {guess_constants, true},
    {reshape_types, true},
    {convert_call_arguments, true},
    {raise_standard_if_enough, true},
    {try_other_candidates, true},
    {make_calls_opaque, true},
    {blank_failing_code, false},
};

Repair *repair_new(Unit *unit, const Settings *settings, ProjectCache *project_cache, Arena *arena)
{
    Repair *repair = g_new0(Repair, 1);
    *repair = (Repair){.unit = unit,
                       .settings = settings,
                       .project_cache = project_cache,
                       .arena = arena,
                       .errors = g_array_new(false, false, sizeof(CompileError)),
                       .uncertain_errors = g_array_new(false, false, sizeof(CompileError)),
                       .assumptions = g_array_new(false, false, sizeof(Assumption)),
                       .lost_kernels = g_array_new(false, false, sizeof(Kernel)),
                       .misspellings = g_array_new(false, false, sizeof(Diagnostic)),
                       .choices = choices_new(),
                       .prelude_entries = g_ptr_array_new(),
                       .aliased = g_ptr_array_new(),
                       .guessed_sizes = g_array_new(false, false, sizeof(Place)),
                       .guessed_local_sizes = g_array_new(false, false, sizeof(Place)),
                       .attempts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return repair;
}

void repair_free(Repair *repair)
{
    g_array_unref(repair->errors);
    g_array_unref(repair->uncertain_errors);
    g_array_unref(repair->assumptions);
    g_array_unref(repair->lost_kernels);
    g_array_unref(repair->misspellings);
    choices_free(&repair->choices);
    g_ptr_array_unref(repair->prelude_entries);
    g_ptr_array_unref(repair->aliased);
    g_array_unref(repair->guessed_sizes);
    g_array_unref(repair->guessed_local_sizes);
    g_hash_table_unref(repair->attempts);
    g_clear_pointer(&repair->first_diagnostics, g_array_unref);
    g_clear_pointer(&repair->names, names_free);
    g_free(repair);
}

bool first_attempt(Repair *repair, const char *what, const char *name)
{
    return g_hash_table_add(repair->attempts, g_strconcat(what, " ", name, NULL));
}

Names *repair_names(Repair *repair)
{
    if (!repair->names)
        repair->names = names_new(repair->unit);
    return repair->names;
}

bool has_effort_left(const Repair *repair)
{
    return repair->project_cache->effort < MAX_EFFORT;
}

GArray *repair_parse(Repair *repair)
{
    Unit *unit = repair->unit;
    g_clear_pointer(&repair->names, names_free);
    write_prelude(repair);
    // Guesses are held against their uses in all functions.
    unit->may_skip_bodies &= !has_guessed(repair) && !repair->lost_code;
    if (!unit_parse(unit))
        return NULL;
    GArray *diagnostics = collect_errors(unit, repair->arena);
    repair->project_cache->effort += EFFORT_OF_EMPTY_PARSE + diagnostics->len * EFFORT_OF_ERROR;
    for (unsigned i = 0; i < unit->sources->files->len; i++) {
        const SourceFile *file = unit->sources->files->pdata[i];
        if (g_hash_table_contains(unit->included, file))
            repair->project_cache->effort += file->length;
    }
    return diagnostics;
}

static bool take_a_step(Repair *repair, const GArray *diagnostics, int round)
{
    bool may_guess = repair->settings->may_guess && !repair->lost_code &&
                     round < MAX_GUESSING_ROUNDS && has_effort_left(repair);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if ((may_guess || !steps[i].is_guess) && steps[i].take(repair, diagnostics))
            return true;
    return false;
}

bool parse_with_repairs(Repair *repair)
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        g_autoptr(GArray) diagnostics = repair_parse(repair);
        if (!diagnostics) {
            CompileError error = {.message = "Clang could not parse this file",
                                  .range = word_range(repair->unit, (Place){0})};
            g_array_append_val(repair->errors, error);
            return false;
        }
        if (!has_guessed(repair) && !repair->lost_code) {
            g_clear_pointer(&repair->first_diagnostics, g_array_unref);
            repair->first_diagnostics = g_array_ref(diagnostics);
        }
        if (define_assumed_values(repair, diagnostics) ||
            (diagnostics->len == 0 &&
             (guess_samplers(repair) || unit_drop_line_directives(repair->unit))))
            continue;
        if (diagnostics->len == 0 && repair->misspellings->len == 0)
            return true;
        if (diagnostics->len == 0 ? !blank_failing_code(repair, diagnostics)
                                  : !take_a_step(repair, diagnostics, round))
            return false;
    }
    return false;
}
