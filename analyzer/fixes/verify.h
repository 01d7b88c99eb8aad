// Lets only those fixes stand that the compiler has nothing new to say about.
#pragma once

#include "cllint/finding.h"
#include "embedded/snippet.h"
#include "source/sources.h"

// What the compiler was given.
typedef struct {
    const Sources *sources;
    const GPtrArray *builds;
    const Snippet *snippet; // if the main file of `sources` is one; edits are then those of `host`
    const SourceFile *host;
} Compilation;

// Clears or replaces the fix of each Finding that fails in one of the builds, or that does not lie
// in plain text of a snippet. `fallbacks` leads from a Fix to the one to try if it fails. The text
// of an edit in a snippet comes out quoted for its literal.
void verify_fixes(GArray *findings, GHashTable *fallbacks, const Compilation *compilation);
