// The model of one text: that of the text as it stands, and of each variant that an #if hides.
#pragma once

#include "cllint/settings.h"
#include "source/sources.h"

// Fills in all of `program` but its path and device, from the arena of `sources`. `builds` gets
// each Build if fixes are wanted. The host may yet change a text that `is_open`, so its errors are
// not reported.
void fill_program(Sources *sources, const Settings *settings, bool is_open, Program *program,
                  GPtrArray *builds);

Status status_of(const Program *program, bool lost_code);
