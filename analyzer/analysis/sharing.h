// Which data the work-items of a group have in common.
#pragma once

#include "analysis/warps.h"

// For a read in a loop: how many work-items read its typical element. 0 if the loop is short.
unsigned typical_readers(const Trace *trace, unsigned site);

// Whether the trace shows all that can happen to a local object, and no byte of it is shared.
bool is_never_shared(const Facts *facts, const Trace *trace, unsigned object);
