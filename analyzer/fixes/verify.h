// Lets only those fixes stand that the compiler has nothing new to say about.
#pragma once

#include "cllint/finding.h"
#include "source/sources.h"

// Clears or replaces the fix of each Finding that fails in one of `builds`. `fallbacks` leads from
// a Fix to the one to try if it fails.
void verify_fixes(GArray *findings, GHashTable *fallbacks, const Sources *sources,
                  const GPtrArray *builds);
