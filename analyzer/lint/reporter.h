// Runs the enabled rules over a model and collects what they report.
#pragma once

#include "cllint/lint.h"
#include "source/sources.h"

// Fills in the findings of `report` from its program. Fixes are tried in each of `builds`.
void run_rules(Report *report, const Sources *sources, const Settings *settings,
               const GPtrArray *builds);

// Puts an array of Finding in the fixed order, and keeps one of those that say the same thing, as
// happens in a helper that several kernels call.
void sort_without_repeats(GArray *findings);
