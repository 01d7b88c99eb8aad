// Buffers, programs and kernels come to be.
#include "host/tracing/events.h"

Whereabouts whereabouts_of(const Tracer *tracer, const HostNode *call)
{
    Range *calls = ARENA_NEW(tracer->arena, Range, tracer->frame->depth);
    size_t count = 0;
    for (const Frame *frame = tracer->frame; frame; frame = frame->caller)
        if (frame->call)
            calls[count++] = frame->call->range;
    return (Whereabouts){call->range, calls, count};
}

Passed passed_pointer(const Value *pointer)
{
    if (pointer->kind == VALUE_CHOICE) {
        Passed first = passed_pointer(pointer->first);
        return first == passed_pointer(pointer->second) ? first : PASSED_UNKNOWN;
    }
    return is_zero(pointer)                 ? PASSED_NULL
           : pointer->kind == VALUE_ADDRESS ? PASSED_DATA
                                            : PASSED_UNKNOWN;
}

// `CL_MEM_READ_ONLY | extra` still has that flag, and another for access would be refused.
static void find_flags(const Value *value, unsigned *certain, unsigned *possible)
{
    *certain = value->kind == VALUE_NUMBER ? (unsigned)value->number : 0;
    *possible = value->kind == VALUE_NUMBER ? (unsigned)value->number : UINT_MAX;
    bool is_union = value->kind == VALUE_UNKNOWN && value->number == OPERATION_OR;
    if (value->kind != VALUE_CHOICE && !is_union)
        return;
    unsigned other_certain = 0;
    unsigned other_possible = 0;
    find_flags(value->first, certain, possible);
    find_flags(value->second, &other_certain, &other_possible);
    *certain = is_union ? *certain | other_certain : *certain & other_certain;
    *possible |= other_possible;
    if (is_union && *certain & MEM_KERNEL_ACCESS)
        *possible &= *certain | ~(unsigned)MEM_KERNEL_ACCESS;
}

static bool is_variable(const HostNode *node, void *data G_GNUC_UNUSED)
{
    return node->kind == HOST_VARIABLE || node->kind == HOST_CALL;
}

static bool is_among_flags(const HostNode *node, void *flags)
{
    return node->kind == HOST_NUMBER && node->number & *(const unsigned *)flags;
}

// How many calls out one is that seems to spell the flags, or 0.
static size_t calls_to_flags(const Tracer *tracer, unsigned flags)
{
    size_t count = 1;
    for (const Frame *frame = tracer->frame; frame->call; frame = frame->caller, count++)
        if (host_node_any(frame->call, is_among_flags, &flags))
            return count;
    return 0;
}

const Value *create_buffer(Tracer *tracer, const Call *call, BufferRequest request)
{
    HostBuffer *buffer = ARENA_NEW(tracer->arena, HostBuffer, 1);
    buffer->at = whereabouts_of(tracer, call->node);
    buffer->is_image = request.is_image;
    find_flags(request.flags, &buffer->flags, &buffer->possible_flags);
    buffer->has_own_flags = !host_node_any(request.flags_node, is_variable, NULL);
    buffer->telling_calls = buffer->has_own_flags ? 0 : calls_to_flags(tracer, buffer->flags);
    buffer->host_pointer =
        request.host_pointer ? passed_pointer(request.host_pointer) : PASSED_UNKNOWN;
    if (request.size && request.size->kind == VALUE_NUMBER && request.size->number > 0)
        buffer->size = (uint64_t)request.size->number;
    g_ptr_array_add(tracer->events->buffers, buffer);
    return value_of(tracer->values, (Value){.kind = VALUE_BUFFER, .object = buffer});
}

// Without a flag for access it has its parent's, which only the parent can be blamed for.
const Value *create_sub_buffer(Tracer *tracer, Call *call)
{
    const Value *parent = argument_of(tracer, call, 0);
    const Value *flags = argument_of(tracer, call, 1);
    lose_sight_of(tracer, parent);
    call_opencl(tracer, call);
    if (call->count < 2 || flags->kind != VALUE_NUMBER || !(flags->number & MEM_KERNEL_ACCESS))
        return unknown_value(tracer->values);
    return create_buffer(tracer, call,
                         (BufferRequest){.flags = flags, .flags_node = &call->nodes[1]});
}

const Value *create_program(Tracer *tracer, const Value *source)
{
    return unique_value(tracer->values,
                        (Value){.kind = VALUE_PROGRAM, .first = string_at(tracer, source)});
}

// A program's cell holds its options.
void build_program(Tracer *tracer, const Value *program, const Value *options)
{
    if (program->kind == VALUE_PROGRAM)
        store(tracer, cell_of(tracer, program),
              is_zero(options) ? string_value(tracer->values, "") : string_at(tracer, options));
}

static const Value *only_case(const Value *value)
{
    while (value->kind == VALUE_CHOICE && (is_zero(value->first) || is_zero(value->second)))
        value = is_zero(value->first) ? value->second : value->first;
    return value;
}

static const Value *create_named_kernel(Tracer *tracer, const Value *program, const Value *name)
{
    if (name->kind == VALUE_CHOICE)
        return choice_value(tracer->values, name->condition,
                            create_named_kernel(tracer, program, name->first),
                            create_named_kernel(tracer, program, name->second), name->number);
    if (name->kind != VALUE_STRING)
        return is_zero(name) ? name : unknown_value(tracer->values);
    HostKernel *kernel = ARENA_NEW(tracer->arena, HostKernel, 1);
    kernel->name = arena_string(tracer->arena, name->object);
    kernel->host_path = name->origin ? name->origin->path : tracer->frame->definition.file->path;
    if (program->kind == VALUE_PROGRAM) {
        const Value *options = load(tracer, cell_of(tracer, program));
        if (options->kind == VALUE_STRING)
            kernel->build_options = arena_string(tracer->arena, options->object);
        if (program->first->origin && strstr(program->first->object, kernel->name))
            kernel->source = *program->first->origin;
    }
    g_ptr_array_add(tracer->events->kernels, kernel);
    return value_of(tracer->values, (Value){.kind = VALUE_KERNEL, .object = kernel});
}

const Value *create_kernel(Tracer *tracer, const Value *program, const Value *name)
{
    return create_named_kernel(tracer, only_case(program), string_at(tracer, name));
}
