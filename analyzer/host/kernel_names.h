// The names that a file's text seems to define kernels by, before anything is compiled.
#pragma once

#include <glib.h>

// The values of the table count the definitions.
GHashTable *kernel_names_in(const char *path, const char *text, size_t length);
