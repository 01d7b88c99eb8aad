// Reads what a user states about a launch. `name` is the option or key, for the message.
#pragma once

#include "cllint/settings.h"

// X, X,Y or X,Y,Z. A dimension that is left out is 1.
bool read_local_size(LaunchSettings *launch, const char *name, const char *text, GError **error);
bool read_global_size(LaunchSettings *launch, const char *name, const char *text, GError **error);

// NAME=VALUE, where the value is a number as OpenCL C writes it.
bool read_assumed_value(LaunchSettings *launch, const char *name, const char *text, GError **error);
