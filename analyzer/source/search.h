// Finds the kernel files below a folder.
#pragma once

#include "source/configuration.h"

// Appends `path` to `files` or, if it is a folder, the kernel files below it in sorted order,
// without what is hidden, excluded or ignored by git.
bool find_sources(const char *path, Configuration *configuration, GPtrArray *files, GError **error);
