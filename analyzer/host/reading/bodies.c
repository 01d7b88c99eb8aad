// A function's parameters and body, and what a constructor does before that.
#include "host/reading/reader.h"

// A constructor's initializers are children of it: a member or a base, followed by its value.
static HostNode read_member_initializer(Reader *reader, CXCursor member, CXCursor value)
{
    HostNode self = LEAF(HOST_VARIABLE, reader->self);
    if (member.kind == CXCursor_MemberRef) {
        CXCursor field = clang_getCursorReferenced(member);
        HostNode place = field_of(reader, NODE(reader, HOST_TARGET, 0, self), field);
        HostNode initial = read_initializer(reader, plain_type(field), value);
        return NODE(reader, HOST_ASSIGN, 0, place, initial);
    }
    HostNode base = read_expression(reader, value);
    if (base.kind != HOST_CONSTRUCT)
        return base;
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(HostNode));
    g_array_append_val(parts, self);
    g_array_append_vals(parts, base.parts, (unsigned)base.part_count);
    HostNode call = node_of_array(reader, HOST_CALL, base.number, parts);
    call.range = base.range;
    return call;
}

static bool has_body(Cursors parts)
{
    return parts.count > 0 && clang_isStatement(parts.items[parts.count - 1].kind);
}

// Clang makes no instance of a template that has an error in it, but the template itself is there.
static Cursors parts_of_function(Reader *reader, CXCursor function)
{
    Cursors parts = children_of(reader, function);
    CXCursor pattern = clang_getCursorDefinition(clang_getSpecializedCursorTemplate(function));
    return has_body(parts) || !reader->parse->has_errors || clang_Cursor_isNull(pattern)
               ? parts
               : children_of(reader, pattern);
}

static void read_initializers(Reader *reader, CXCursor constructor, Cursors parts, GArray *steps)
{
    CXCursor class = clang_getCursorSemanticParent(constructor);
    HostNode object = NODE(reader, HOST_TARGET, 0, LEAF(HOST_VARIABLE, reader->self));
    add_default_members(reader, class, parts, object, steps);
    for (size_t i = 1; i < parts.count; i++) {
        if (clang_isExpression(parts.items[i].kind)) {
            HostNode step = read_member_initializer(reader, parts.items[i - 1], parts.items[i]);
            g_array_append_val(steps, step);
        }
    }
    add_virtual_methods(reader, class, object, steps);
}

void read_body(Reader *reader, int64_t number, CXCursor definition)
{
    Cursors parts = parts_of_function(reader, definition);
    bool is_constructor = definition.kind == CXCursor_Constructor;
    if (!has_body(parts) && !(is_constructor && clang_CXXMethod_isDefaulted(definition)))
        return;
    g_autoptr(GArray) parameters = g_array_new(false, false, sizeof(int64_t));
    if (definition.kind != CXCursor_FunctionDecl && definition.kind != CXCursor_LambdaExpr &&
        !clang_CXXMethod_isStatic(definition)) {
        reader->self = hidden_variable(reader, "this");
        g_array_append_val(parameters, reader->self);
    }
    for (size_t i = 0; i < parts.count; i++)
        if (parts.items[i].kind == CXCursor_ParmDecl)
            g_array_append_vals(parameters, &(int64_t){variable_number(reader, parts.items[i])}, 1);
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(HostNode));
    if (is_constructor)
        read_initializers(reader, definition, parts, steps);
    if (has_body(parts)) {
        HostNode body = read_statement(reader, parts.items[parts.count - 1]);
        g_array_append_val(steps, body);
    }
    HostFunction *function = &g_array_index(reader->functions, HostFunction, number);
    function->is_defined = true;
    function->parameters = ARENA_COPY_ARRAY(reader->arena, int64_t, parameters);
    function->parameter_count = parameters->len;
    function->body = node_of_array(reader, HOST_BLOCK, 0, steps);
}
