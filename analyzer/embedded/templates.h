// Reads the marks of Mako, Jinja, string.Template and of plain search and replace. No OpenCL code
// has these, so it need not be known which of them the host uses.
#pragma once

#include "embedded/snippet.h"

void apply_templates(Snippet *snippet);
