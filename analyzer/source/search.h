// Finds the files with OpenCL below a folder.
#pragma once

#include "source/configuration.h"

// Whether a file has the name of a kernel file, or is host code with OpenCL in it.
bool is_worth_linting(const char *path);

// Appends `path` to `files` or, if it is a folder, the files below it that are worth linting, in
// sorted order, without what is hidden, excluded or ignored by git.
bool find_sources(const char *path, Configuration *configuration, GPtrArray *files, GError **error);
