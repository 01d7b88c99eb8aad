#include "frontend/repair.h"

// Blanking a declaration breaks its users, one layer in each round.
enum { MAX_ROUNDS = 24 };

typedef bool Step(Repair *repair, const GArray *diagnostics);

// From the one that loses least to the one that loses most.
static Step *const steps[] = {remove_access_qualifiers, neutralize_assembly, quarantine};

static bool take_a_step(Repair *repair, const GArray *diagnostics)
{
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (steps[i](repair, diagnostics))
            return true;
    return false;
}

bool parse_with_repairs(Repair *repair)
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (!unit_parse(repair->unit)) {
            CompileError error = {.message = "Clang could not parse this file",
                                  .range = word_range(repair->unit, (Place){0})};
            g_array_append_val(repair->errors, error);
            return false;
        }
        g_autoptr(GArray) diagnostics = collect_errors(repair->unit, repair->arena);
        if (diagnostics->len == 0)
            return true;
        if (!take_a_step(repair, diagnostics))
            return false;
    }
    return false;
}
