// Looks ahead for an #include of a pipe or a device, on which Clang would wait or read for ever.
// It sees only names that are written out; the limits on time and memory catch the others.
#pragma once

#include <glib.h>
#include <stdbool.h>

// `text` is that of the file at `path`, and `build_options` are in the compiler's form.
bool check_includes(const char *path, const char *text, const GPtrArray *build_options,
                    GError **error);
