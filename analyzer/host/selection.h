// Picks the files of a run that are worth parsing as host code, by their words alone.
#pragma once

#include "source/files.h"

typedef struct Selection Selection;

Selection *selection_new(void);
void selection_free(Selection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, selection_free)

// `text` is that of a C or C++ file.
void selection_offer(Selection *selection, unsigned number, const char *path, const char *text);

// The numbers of the chosen files, in order: those that make or launch kernels or make buffers, and
// those that call their functions. A header is chosen only if no other file includes it.
GArray *selection_choose(Selection *selection);
