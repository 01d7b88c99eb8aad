// The ways in which kernel names and build options are put together. A std::string is its text.
#include "host/tracing/library.h"

#include <string.h>

enum { MAX_STRING_BYTES = 4096 };

static const Value *string_argument(Tracer *tracer, const Call *call, size_t index)
{
    return string_at(tracer, argument_of(tracer, call, index));
}

typedef const Value *StringOperation(Values *values, const char *left, const char *right);

static const Value *combine(Values *values, StringOperation *operation, const Value *left,
                            const Value *right)
{
    if (left->kind == VALUE_STRING && right->kind == VALUE_STRING)
        return operation(values, left->object, right->object);
    const Value *choice = left->kind == VALUE_CHOICE ? left : right;
    const Value *other = choice == left ? right : left;
    if (choice->kind != VALUE_CHOICE || other->kind != VALUE_STRING)
        return unknown_value(values);
    const Value *cases[] = {choice->first, choice->second};
    for (int i = 0; i < 2; i++)
        cases[i] = combine(values, operation, choice == left ? cases[i] : left,
                           choice == left ? right : cases[i]);
    return choice_value(values, choice->condition, cases[0], cases[1], choice->number);
}

static const Value *joined(Values *values, const char *left, const char *right)
{
    g_autofree char *text = g_strconcat(left, right, NULL);
    return strlen(text) <= MAX_STRING_BYTES ? string_value(values, text) : unknown_value(values);
}

static const Value *compared(Values *values, const char *left, const char *right)
{
    return number_value(values, strcmp(left, right));
}

static const Value *on_arguments(Tracer *tracer, const Call *call, StringOperation *operation)
{
    return call->count == 2 ? combine(tracer->values, operation, string_argument(tracer, call, 0),
                                      string_argument(tracer, call, 1))
                            : unknown_value(tracer->values);
}

// An array of characters holds its text as one value.
static const Value *put_string(Tracer *tracer, const Call *call, const Value *text)
{
    const Value *target = call->count > 0 ? call->values[0] : tracer->values->unset;
    if (call->count > 0 && call->nodes[0].is_reference)
        store(tracer, target, text);
    else if (target->kind == VALUE_ADDRESS && target->first && is_zero(target->second))
        store(tracer, target->first, text);
    else
        overwrite(tracer, target);
    return target;
}

static const Value *copy(Tracer *tracer, Call *call)
{
    return put_string(tracer, call, string_argument(tracer, call, 1));
}

static const Value *extend(Tracer *tracer, Call *call)
{
    return put_string(tracer, call, on_arguments(tracer, call, joined));
}

static const Value *add(Tracer *tracer, Call *call)
{
    return on_arguments(tracer, call, joined);
}

static const Value *compare(Tracer *tracer, Call *call)
{
    return on_arguments(tracer, call, compared);
}

static const Value *test_equality(Tracer *tracer, Call *call)
{
    Values *values = tracer->values;
    const Value *is_equal =
        compute(values, OPERATION_EQUAL, compare(tracer, call), number_value(values, 0));
    return g_str_has_suffix(call->function->name, "==")
               ? is_equal
               : compute(values, OPERATION_EQUAL, is_equal, number_value(values, 0));
}

static const Value *digits_of(Values *values, const Value *number)
{
    if (number->kind != VALUE_NUMBER)
        return unknown_value(values);
    g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, number->number);
    return string_value(values, digits);
}

static const Value *to_string(Tracer *tracer, Call *call)
{
    return digits_of(tracer->values, argument_of(tracer, call, 0));
}

// Only plain conversions of integers and strings are followed.
static const Value *print(Tracer *tracer, Call *call)
{
    Values *values = tracer->values;
    size_t next = strstr(call->function->name, "snprintf") ? 2 : 1;
    const Value *format = string_argument(tracer, call, next++);
    const Value *text = format->kind == VALUE_STRING ? string_value(values, "") : format;
    for (const char *rest = format->kind == VALUE_STRING ? format->object : ""; *rest;) {
        size_t length = *rest == '%' ? 1 + strspn(rest + 1, "lz") : strcspn(rest, "%");
        g_autofree char *plain = g_strndup(rest, length);
        const Value *piece = string_value(values, plain);
        if (*rest == '%' && rest[length]) {
            char conversion = rest[length++];
            piece = conversion == 's' ? string_argument(tracer, call, next++)
                    : strchr("diu", conversion)
                        ? digits_of(values, argument_of(tracer, call, next++))
                        : unknown_value(values);
        }
        text = combine(values, joined, text, piece);
        rest += length;
    }
    put_string(tracer, call, format->kind == VALUE_STRING ? text : unknown_value(values));
    return unknown_value(values);
}

// The allocator comes last, by reference.
static const Value *new_string(Tracer *tracer, Call *call)
{
    if (call->count == 0)
        return string_value(tracer->values, "");
    return call->count == 1 || (call->count == 2 && call->nodes[1].is_reference)
               ? string_argument(tracer, call, 0)
               : unknown_value(tracer->values);
}

static const NamedFunction functions[] = {{"strcpy", copy},
                                          {"strcat", extend},
                                          {"strcmp", compare},
                                          {"sprintf", print},
                                          {"snprintf", print},
                                          {"std::to_string", to_string},
                                          {"std::operator+", add},
                                          {"std::operator==", test_equality},
                                          {"std::operator!=", test_equality},
                                          {"std::basic_string::new", new_string},
                                          {"std::basic_string::c_str", give_first_argument},
                                          {"std::basic_string::compare", compare},
                                          {"std::basic_string::operator=", copy},
                                          {"std::basic_string::operator+=", extend},
                                          {"std::basic_string::append", extend},
                                          {NULL, NULL}};

LibraryFunction *find_string_function(const HostFunction *function)
{
    return find_by_name(functions, function->name);
}
