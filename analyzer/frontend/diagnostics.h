// The errors of a parse, with the places that a repair needs.
#pragma once

#include "cllint/model.h"
#include "frontend/unit.h"

typedef struct {
    CompileError error;
    Place expansion;
    Place written;
    Place spelling;
} Diagnostic;

// An array of Diagnostic whose strings are in `arena`.
GArray *collect_errors(Unit *unit, Arena *arena);
