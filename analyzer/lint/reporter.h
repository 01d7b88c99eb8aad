// Runs the enabled rules over a model and collects what they report.
#pragma once

#include "cllint/lint.h"
#include "source/sources.h"

// Fills in the findings of `report` from its program.
void run_rules(Report *report, const Sources *sources, const Settings *settings);
