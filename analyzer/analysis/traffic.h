// Global traffic that serves no purpose: loads that nothing uses, and accesses that are repeated
// because the compiler must fear that two pointers name one buffer.
#pragma once

#include "analysis/facts.h"

// By site. It lives as long as the code.
const bool *find_dead_loads(const Facts *facts);

Repetition find_repetition(const Facts *facts, const Kernel *kernel, unsigned index);

// The argument whose store forces this site to load again what was loaded already, or null.
const Argument *find_reload_cause(const Facts *facts, const Kernel *kernel, unsigned index);
