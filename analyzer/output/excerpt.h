// A numbered source line with a caret under part of it. Ranges count bytes and a terminal counts
// columns, so the line is first laid out character by character.
#pragma once

#include "cllint/range.h"

#include <glib.h>

// `line` is the text of the first line of `range`, without its line end.
void append_excerpt(GString *out, bool color, const char *line, Range range);
