// The parts of the C and C++ libraries that handles pass through. A container is a record, and a
// smart pointer is the pointer that it holds.
#include "host/tracing/library.h"

const Value *assign_to_object(Tracer *tracer, Call *call)
{
    assign(tracer, call->values[0], argument_of(tracer, call, 1));
    return call->values[0];
}

const Value *give_first_argument(Tracer *tracer, Call *call)
{
    return call->count > 0 && call->nodes[0].is_reference ? result_at(tracer, call, call->values[0])
                                                          : argument_of(tracer, call, 0);
}

static const Value *do_nothing(Tracer *tracer, Call *call G_GNUC_UNUSED)
{
    return unknown_value(tracer->values);
}

static const Value *end_program(Tracer *tracer, Call *call G_GNUC_UNUSED)
{
    tracer->last_exit = tracer->state;
    tracer->state.memory = NULL;
    return tracer->values->unset;
}

static const Value *element_address(Tracer *tracer, const Value *container, int64_t index)
{
    return member_address(tracer->values, container, number_value(tracer->values, index));
}

static const Value *allocate(Tracer *tracer, Call *call G_GNUC_UNUSED)
{
    return element_address(tracer, new_cell(tracer, tracer->values->unset), 0);
}

static const Value *clear_memory(Tracer *tracer, Call *call)
{
    overwrite(tracer, argument_of(tracer, call, 0));
    return argument_of(tracer, call, 0);
}

static const Value *start_arguments(Tracer *tracer, Call *call)
{
    Values *values = tracer->values;
    const Value *array = record_of(tracer, unknown_value(values));
    for (size_t i = 0; i < tracer->frame->more_count; i++)
        array = with_member(tracer, array, number_value(values, (int64_t)i),
                            tracer->frame->more_arguments[i]);
    if (call->count > 0)
        store(tracer, call->values[0], element_address(tracer, new_cell(tracer, array), 0));
    return values->unset;
}

static const Value *swap(Tracer *tracer, Call *call)
{
    if (call->count != 2)
        return call_unseen(tracer, call);
    const Value *first = argument_of(tracer, call, 0);
    assign(tracer, call->values[0], argument_of(tracer, call, 1));
    assign(tracer, call->values[1], first);
    return tracer->values->unset;
}

static const Value *pick_extreme(Tracer *tracer, Call *call)
{
    const Value *a = argument_of(tracer, call, 0);
    const Value *b = argument_of(tracer, call, 1);
    if (a->kind != VALUE_NUMBER || b->kind != VALUE_NUMBER)
        return unknown_value(tracer->values);
    bool wants_less = g_str_has_suffix(call->function->name, "min");
    return call->values[(a->number < b->number) != wants_less];
}

static const Value *length_address(Tracer *tracer, const Value *container)
{
    return member_address(tracer->values, container, string_value(tracer->values, "size()"));
}

static const Value *new_container(Tracer *tracer, Call *call)
{
    Values *values = tracer->values;
    const Value *first = argument_of(tracer, call, 0);
    const Value *length_key = string_value(values, "size()");
    if (call->count == 0)
        return with_member(tracer, values->unset, length_key, number_value(values, 0));
    if (call->count == 1 && call->nodes[0].is_reference)
        return first;
    if (first->kind != VALUE_RECORD) {
        call_unseen(tracer, call);
        bool has_length = call->nodes[0].size == sizeof(size_t);
        return with_member(tracer, unknown_value(values), length_key,
                           has_length ? first : unknown_value(values));
    }
    int64_t length = 0;
    while (map_get(first->object, number_value(values, length)))
        length++;
    return with_member(tracer, first, length_key, number_value(values, length));
}

static const Value *length_of(Tracer *tracer, Call *call)
{
    const Value *length = load(tracer, length_address(tracer, call->values[0]));
    // The constructors of members that no initializer names are not shown.
    return length->kind == VALUE_UNSET ? number_value(tracer->values, 0) : length;
}

static const Value *resize(Tracer *tracer, Call *call)
{
    store(tracer, length_address(tracer, call->values[0]), argument_of(tracer, call, 1));
    return tracer->values->unset;
}

static const Value *clear_container(Tracer *tracer, Call *call)
{
    store(tracer, call->values[0], tracer->values->unset);
    return tracer->values->unset;
}

static const Value *element_at(Tracer *tracer, Call *call)
{
    const Value *key = argument_of(tracer, call, 1);
    if (key->kind == VALUE_STRING)
        key = string_value(tracer->values, key->object);
    return member_address(tracer->values, call->values[0], key);
}

static const Value *first_element(Tracer *tracer, Call *call)
{
    return element_address(tracer, call->values[0], 0);
}

static const Value *last_element(Tracer *tracer, Call *call)
{
    Values *values = tracer->values;
    return member_address(
        values, call->values[0],
        compute(values, OPERATION_SUBTRACT, length_of(tracer, call), number_value(values, 1)));
}

static const Value *append(Tracer *tracer, Call *call)
{
    Values *values = tracer->values;
    const Value *length = length_of(tracer, call);
    const Value *element = argument_of(tracer, call, 1);
    if (call->count != 2) {
        for (size_t i = 1; i < call->count; i++)
            give_away(tracer, call->values[i], false);
        element = unknown_value(values);
    }
    assign(tracer, member_address(values, call->values[0], length), element);
    store(tracer, length_address(tracer, call->values[0]),
          compute(values, OPERATION_ADD, length, number_value(values, 1)));
    return last_element(tracer, call);
}

static const Value *held_pointer(Tracer *tracer, Call *call)
{
    return call->count == 0 ? number_value(tracer->values, 0) : argument_of(tracer, call, 0);
}

static const NamedFunction functions[] = {{"exit", end_program},
                                          {"_exit", end_program},
                                          {"abort", end_program},
                                          {"__assert*", end_program},
                                          {"std::terminate", end_program},
                                          {"malloc", allocate},
                                          {"calloc", allocate},
                                          {"free", do_nothing},
                                          {"printf", do_nothing},
                                          {"fprintf", do_nothing},
                                          {"memset", clear_memory},
                                          {"__builtin_expect", give_first_argument},
                                          {"__builtin_*va_start", start_arguments},
                                          {"__builtin_va_end", do_nothing},
                                          {"std::move", give_first_argument},
                                          {"std::forward", give_first_argument},
                                          {"std::swap", swap},
                                          {"std::min", pick_extreme},
                                          {"std::max", pick_extreme},
                                          {"std::vector::new", new_container},
                                          {"std::vector::size", length_of},
                                          {"std::vector::resize", resize},
                                          {"std::vector::clear", clear_container},
                                          {"std::vector::reserve", do_nothing},
                                          {"std::vector::push_back", append},
                                          {"std::vector::emplace_back", append},
                                          {"std::vector::back", last_element},
                                          {"std::vector::front", first_element},
                                          {"std::vector::data", first_element},
                                          {"std::vector::operator=", assign_to_object},
                                          {"std::vector::operator[]", element_at},
                                          {"std::vector::at", element_at},
                                          {"std::array::operator[]", element_at},
                                          {"std::*map::operator[]", element_at},
                                          {"std::*map::at", element_at},
                                          {"std::*_ptr::new", held_pointer},
                                          {"std::*_ptr*::get", held_pointer},
                                          {"std::*_ptr*::operator->", held_pointer},
                                          {"std::*_ptr::reset", assign_to_object},
                                          {"std::*_ptr::operator=", assign_to_object},
                                          {NULL, NULL}};

LibraryFunction *find_standard_function(const HostFunction *function)
{
    if (g_str_has_suffix(function->name, "::operator*") && strstr(function->name, "_ptr"))
        return held_pointer;
    LibraryFunction *meaning = find_by_name(functions, function->name);
    return meaning ? meaning : find_string_function(function);
}
