// Failures that end in exit status 2. The message is one line that names the cause.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Sets `error` and returns false.
bool fail_with(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
