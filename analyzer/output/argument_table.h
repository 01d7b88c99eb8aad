// The table of --arguments: how one kernel uses each of its arguments.
#pragma once

#include "cllint/model.h"

#include <glib.h>

void append_argument_table(GString *out, bool color, const Kernel *kernel);

// A value, a pipe or a buffer that is never touched has no addresses to form a pattern.
bool argument_has_pattern(const Argument *argument);
