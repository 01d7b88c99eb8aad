// Fixes in the form of Clang's -fdiagnostics-parseable-fixits.
#pragma once

#include "cllint/finding.h"

#include <glib.h>

// A line for each edit. Tools apply these unasked, so an unsafe fix gets none.
void append_fixits(GString *out, const Finding *finding);
