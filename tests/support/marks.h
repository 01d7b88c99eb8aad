// Holds a JSON report against the marks in a kernel file's comments. docs/testing.md lists them.
#pragma once

#include <jansson.h>

// One line for each mark that is malformed or not met; empty if all is well. The caller frees it.
// If the last folder of `path` is named after a rule, each finding of that rule needs a mark.
char *marks_check(const char *path, const char *text, const json_t *report);

// The words of the "// flags:" line, to be freed with g_strfreev. Null if they are badly quoted.
char **marks_flags(const char *text);
