// The table of --arguments: how one kernel uses each of its arguments.
#pragma once

#include "cllint/arena.h"
#include "cllint/model.h"
#include "output/table.h"

#include <glib.h>

extern const Row argument_titles;
Row argument_row(Arena *arena, const Kernel *kernel, const Argument *argument);

void append_argument_table(GString *out, const Kernel *kernel);

// The share of the moved bytes that are used, over those of its accesses that have a cost. False if
// it has none.
bool argument_efficiency(const Kernel *kernel, const Argument *argument, double *efficiency);
