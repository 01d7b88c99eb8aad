// A fix as the lines that it changes, for a reader.
#pragma once

#include "cllint/finding.h"

#include <jansson.h>

// A new list of {path, line, before, after}, one for each changed line.
json_t *fix_diff(const Fix *fix);
