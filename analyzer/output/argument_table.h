// The table of --arguments: how one kernel uses each of its arguments.
#pragma once

#include "cllint/model.h"

#include <glib.h>

void append_argument_table(GString *out, const Kernel *kernel);

// The share of the moved bytes that are used, over those of its accesses that have a cost. False if
// it has none.
bool argument_efficiency(const Kernel *kernel, const Argument *argument, double *efficiency);
