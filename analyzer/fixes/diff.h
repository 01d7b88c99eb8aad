// Splices as a unified diff.
#pragma once

#include "source/splices.h"

// `splices` is an array of Splice that is not empty.
void append_diff(GString *out, const char *path, const GString *text, const GArray *splices);
