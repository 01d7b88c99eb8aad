// Records what a run does with OpenCL, whichever interface it uses.
#pragma once

#include "host/tracing/library.h"

typedef struct {
    const Value *flags, *size;
    const Value *host_pointer; // null if the call has none
    const HostNode *flags_node;
    bool is_image;
} BufferRequest;

const Value *create_buffer(Tracer *tracer, const Call *call, BufferRequest request);
const Value *create_sub_buffer(Tracer *tracer, Call *call);

const Value *create_program(Tracer *tracer, const Value *source);
void build_program(Tracer *tracer, const Value *program, const Value *options);
const Value *create_kernel(Tracer *tracer, const Value *program, const Value *name);

// `size` is in bytes. `value` is what the kernel gets, unless `passed` is PASSED_NULL.
void bind_argument(Tracer *tracer, const Call *call, const Value *kernel, const Value *index,
                   const Value *size, Passed passed, const Value *value);
// As clSetKernelArg does.
void bind_pointer(Tracer *tracer, const Call *call, const Value *kernel, size_t first_argument);

// Each size is a value for each dimension, or null.
void launch_kernel(Tracer *tracer, const Call *call, const Value *kernel,
                   const Value *const *global_size, const Value *const *local_size);

// For arguments that were set, and that no launch has used yet.
void launch_unseen(Tracer *tracer, const Value *kernel);

Whereabouts whereabouts_of(const Tracer *tracer, const HostNode *call);
Passed passed_pointer(const Value *pointer);
