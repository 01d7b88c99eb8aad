// The functions of OpenCL and of the standard libraries whose meaning the tracer knows.
#pragma once

#include "host/tracing/tracer.h"

typedef struct {
    const HostNode *node;
    const HostFunction *function; // null behind an unknown pointer
    const HostNode *nodes;        // of the arguments
    const Value **values;
    size_t count;
    bool has_cases;   // it is being run for each value of a choice
    bool is_doubtful; // the path to it may be one that the program never takes
} Call;

typedef const Value *LibraryFunction(Tracer *tracer, Call *call);

typedef struct {
    const char *pattern; // a glob; null ends a list
    LibraryFunction *meaning;
} NamedFunction;

// Each is null if there is none.
LibraryFunction *find_by_name(const NamedFunction *functions, const char *name);
LibraryFunction *find_opencl_function(const HostFunction *function);
LibraryFunction *find_bindings_function(const HostFunction *function);
LibraryFunction *find_standard_function(const HostFunction *function);
LibraryFunction *find_string_function(const HostFunction *function);

// What was written, even if it is passed by reference. Unset if there are fewer arguments.
const Value *argument_of(Tracer *tracer, const Call *call, size_t index);

// What is at `address`, in the way that the function returns it.
const Value *result_at(Tracer *tracer, const Call *call, const Value *address);

const Value *call_unseen(Tracer *tracer, Call *call);

// Of any function of OpenCL: it succeeds, fills what it is pointed to, and keeps no handle.
const Value *call_opencl(Tracer *tracer, Call *call);

// `operator=`, and a constructor or a function that gives its first argument.
LibraryFunction assign_to_object, give_first_argument;

// Runs `action` on a path of its own for each value that a choice may be.
typedef const Value *CaseAction(Tracer *tracer, Call *call, const Value *value);
const Value *for_each_case(Tracer *tracer, Call *call, const Value *value, CaseAction *action);
