// The answer to --show-config: one file's settings, written as a .cllint.ini would state them.
#pragma once

#include <glib.h>
#include <stdbool.h>

// `origins` are the files that they come from. `builds` holds a Settings for each option set.
void append_settings(GString *out, GStrv origins, bool is_excluded, const GPtrArray *builds);
