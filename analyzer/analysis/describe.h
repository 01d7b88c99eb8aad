// Strides as source text, in the user's own names.
#pragma once

#include "analysis/facts.h"
#include "frontend/spans.h"

// Null if some part of it has no name.
const char *describe_polynomial(const Facts *facts, Spans *spans, const Polynomial *polynomial,
                                Arena *arena);
