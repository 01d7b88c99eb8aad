// Finding and reading the files to lint.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Appends `path` to `files` or, if it is a folder, the kernel files below it in sorted order.
bool find_sources(const char *path, GPtrArray *files, GError **error);

// "-" is standard input.
GString *read_source(const char *path, GError **error);

bool is_cpp_for_opencl(const char *path);
