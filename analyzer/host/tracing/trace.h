// What the host programs of a run do with OpenCL.
#pragma once

#include "cllint/arena.h"
#include "cllint/host.h"

// That a buffer may have been bound, whether or not a launch followed.
typedef struct {
    HostBuffer *buffer;
    const Binding *binding;
} BufferUse;

typedef struct {
    Host *hosts; // one for each file
    size_t host_count;
    const BufferUse *uses;
    size_t use_count;
} Trace;

// `files` holds HostUnit. The result points into them and into `arena`.
Trace trace_hosts(const GPtrArray *files, Arena *arena);
