// Once kernels have their signatures: what each launch does to its buffers, and what each buffer
// must allow.
#pragma once

#include "host/tracing/trace.h"

void find_uses(const Trace *trace);
