// Errors stop IR generation, so the drafts are changed in memory until they compile. Every change
// keeps all lines and columns where they were.
#pragma once

#include "frontend/diagnostics.h"

typedef struct {
    Unit *unit;
    Arena *arena;
    GArray *errors;       // CompileError: what the user is told
    GArray *lost_kernels; // Kernel: those that were blanked, with a name and a range
    bool lost_code;       // something was blanked, so later errors may be our doing
} Repair;

// Parses and repairs until no error is left. False if that cannot be reached.
bool parse_with_repairs(Repair *repair);

// For a file that gives no IR at all.
void lose_all_kernels(Repair *repair);

// The steps of repair. Each looks at the Diagnostic of one parse, and says if it changed a draft.
bool remove_access_qualifiers(Repair *repair, const GArray *diagnostics);
bool neutralize_assembly(Repair *repair, const GArray *diagnostics);
bool quarantine(Repair *repair, const GArray *diagnostics);
