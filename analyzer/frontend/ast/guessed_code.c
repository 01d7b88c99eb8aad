// Follows stand-ins and guessed numbers into the kernels, so that no finding rests on them.
#include "frontend/ast/guessed_code.h"

#include "frontend/ast/syntax.h"
#include "frontend/llvm/ir.h"
#include "source/project.h"

static bool calls_stand_in(Unit *unit, const Node *node)
{
    if (node->cursor.kind != CXCursor_CallExpr)
        return false;
    CXCursor callee = clang_getCursorReferenced(node->cursor);
    return clang_Cursor_isVariadic(callee) && is_in_prelude(unit, callee);
}

// The variable that an argument such as `out[i].x` or `*out` is a part of.
static const Node *base_of(const Node *node)
{
    while (node && node->cursor.kind != CXCursor_DeclRefExpr) {
        enum CXCursorKind kind = node->cursor.kind;
        bool is_sum = kind == CXCursor_BinaryOperator && leads_to_memory(node->type);
        bool is_part = kind == CXCursor_UnexposedExpr || kind == CXCursor_ParenExpr ||
                       kind == CXCursor_ArraySubscriptExpr || kind == CXCursor_MemberRefExpr ||
                       kind == CXCursor_UnaryOperator;
        if (kind == CXCursor_CStyleCastExpr && leads_to_memory(node->type)) {
            const Node *cast = node;
            do
                node++;
            while (node->parent != cast || node->position + 1 < cast->child_count);
        } else {
            node = is_part || is_sum ? first_child(node) : NULL;
        }
    }
    return node;
}

static void escape_in_function(Repair *repair, Flows *flows, CXCursor function)
{
    Unit *unit = repair->unit;
    const GArray *nodes = function_nodes(repair->unit, function);
    const FunctionText *text = g_hash_table_lookup(flows->functions, &function);
    bool has_statements = false;
    bool has_stand_ins = false;
    for (unsigned i = 1; i < nodes->len; i++) {
        const Node *node = &g_array_index(nodes, Node, i);
        has_statements |= calls_stand_in(unit, node) && node->type.kind == CXType_Void;
        has_stand_ins |= node->cursor.kind == CXCursor_DeclRefExpr &&
                         is_in_prelude(unit, clang_getCursorReferenced(node->cursor));
        const Node *base = calls_stand_in(unit, node->parent) ? base_of(node) : NULL;
        if (base && leads_to_memory(base->type))
            flows_variable(flows, clang_getCursorReferenced(base->cursor))->effects |=
                EFFECT_ESCAPE;
    }
    for (unsigned i = 1; i < nodes->len; i++) {
        CXCursor cursor = g_array_index(nodes, Node, i).cursor;
        if (cursor.kind != CXCursor_ParmDecl && cursor.kind != CXCursor_VarDecl)
            continue;
        Variable *variable = flows_variable(flows, cursor);
        // A parameter that nothing mentions is likely there for what the host defines.
        bool awaits_host = cursor.kind == CXCursor_ParmDecl && !(variable->effects & EFFECT_USED) &&
                           (has_stand_ins || find_prelude_entry(repair, variable->name));
        if (has_statements && text)
            g_hash_table_add(text->unseen_words, (void *)variable->name);
        if (has_statements || awaits_host)
            variable->effects |= EFFECT_ESCAPE | EFFECT_USED;
    }
}

static bool sibling_has_text(Repair *repair, const char *wanted)
{
    const GPtrArray *siblings = siblings_of(repair);
    for (unsigned i = 0; i < siblings->len; i++) {
        g_autofree char *text = NULL;
        if (g_file_get_contents(((const Sibling *)siblings->pdata[i])->name, &text, NULL, NULL) &&
            strstr(text, wanted))
            return true;
    }
    return false;
}

// The host's options are evidently not stated, and a header beside the file may hold them.
static void doubt_double_literals(Repair *repair, Flows *flows)
{
    g_autoptr(GList) functions = g_hash_table_get_values(flows->functions);
    GList *function = functions;
    while (function && ((FunctionText *)function->data)->double_literals->len == 0)
        function = function->next;
    if (!function || !sibling_has_text(repair, "-cl-single-precision-constant"))
        return;
    for (; function; function = function->next)
        g_array_set_size(((FunctionText *)function->data)->double_literals, 0);
}

void escape_through_stand_ins(Repair *repair, Flows *flows, LLVMModuleRef module)
{
    if (!has_guessed(repair))
        return;
    g_autoptr(GArray) functions = defined_functions(repair->unit);
    for (unsigned i = 0; i < functions->len; i++)
        escape_in_function(repair, flows, g_array_index(functions, CXCursor, i));
    doubt_double_literals(repair, flows);
    // Their names are mangled like those of built-ins.
    FOR_EACH_FUNCTION (function, module)
        if (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)) &&
            g_str_has_prefix(ir_name(function), "_Z"))
            ir_mark_as_users(function);
}

static bool lies_in(Unit *unit, CXCursor cursor, Place place)
{
    CXSourceRange extent = clang_getCursorExtent(cursor);
    Place begin = expansion_place(unit, clang_getRangeStart(extent));
    return begin.file == place.file && begin.offset <= place.offset &&
           place.offset <= expansion_place(unit, clang_getRangeEnd(extent)).offset;
}

static bool holds_any(Unit *unit, CXCursor cursor, const GArray *places)
{
    for (unsigned i = 0; i < places->len; i++)
        if (lies_in(unit, cursor, g_array_index(places, Place, i)))
            return true;
    return false;
}

typedef struct {
    Repair *repair;
    bool counts_stand_ins;
    bool found;
} FieldSearch;

static bool rests_on_guess(Repair *repair, CXType type, bool counts_stand_ins);

static enum CXVisitorResult check_field(CXCursor field, CXClientData data)
{
    FieldSearch *search = data;
    CXType type = clang_getCursorType(field);
    search->found = clang_getCanonicalType(type).kind != CXType_Pointer &&
                    rests_on_guess(search->repair, type, search->counts_stand_ins);
    return search->found ? CXVisit_Break : CXVisit_Continue;
}

// Through pointers and arrays.
static bool rests_on_guess(Repair *repair, CXType type, bool counts_stand_ins)
{
    if (type.kind == CXType_Pointer)
        return rests_on_guess(repair, clang_getPointeeType(type), counts_stand_ins);
    if (is_array_type(type))
        return rests_on_guess(repair, clang_getArrayElementType(type), counts_stand_ins);
    CXCursor declaration = clang_getTypeDeclaration(type);
    if (!clang_isDeclaration(declaration.kind))
        return false;
    if ((counts_stand_ins && is_in_prelude(repair->unit, declaration)) ||
        holds_any(repair->unit, declaration, repair->guessed_sizes))
        return true;
    if (declaration.kind == CXCursor_TypedefDecl)
        return rests_on_guess(repair, clang_getTypedefDeclUnderlyingType(declaration),
                              counts_stand_ins);
    FieldSearch search = {repair, counts_stand_ins, false};
    clang_Type_visitFields(clang_getCanonicalType(type), check_field, &search);
    return search.found;
}

static bool is_guessed_type(Repair *repair, CXType type)
{
    return rests_on_guess(repair, type, true);
}

// As a struct does with `char text[LENGTH]`.
static bool holds_guessed_array(Repair *repair, CXCursor variable)
{
    return repair->guessed_sizes->len > 0 &&
           (variable.kind == CXCursor_VarDecl || variable.kind == CXCursor_ParmDecl) &&
           rests_on_guess(repair, clang_getCursorType(variable), false);
}

// Any macro that has the name in its body may be used there.
static bool is_used_in(Repair *repair, const char *name, const GPtrArray *functions)
{
    const GArray *mentions = mentions_of(repair_names(repair), name);
    for (unsigned i = 0; i < mentions->len; i++) {
        Mention at = g_array_index(mentions, Mention, i);
        const Token *token = &at.tokens.items[at.index];
        unsigned start = directive_start(at.tokens, at.index);
        if (token->is_inactive)
            continue;
        if (token->in_directive && token_is(at.tokens, start + 1, "define"))
            return true;
        for (unsigned f = 0; !token->in_directive && f < functions->len; f++)
            if (lies_in(repair->unit, ((const FunctionText *)functions->pdata[f])->definition,
                        (Place){at.file, token->begin}))
                return true;
    }
    return false;
}

// In one of `functions` or, if that is null, anywhere.
static bool has_guessed_number(Repair *repair, const GPtrArray *functions)
{
    for (unsigned i = 0; i < repair->choices.macros->len; i++) {
        const Choice *choice = &g_array_index(repair->choices.macros, Choice, i);
        if (choice->value != choice->name && is_used_in_code(repair_names(repair), choice->name) &&
            (!functions || is_used_in(repair, choice->name, functions)))
            return true;
    }
    return false;
}

// The attribute may stand before the extent of the kernel, but after the function before it.
static bool has_guessed_attribute(Repair *repair, CXCursor kernel)
{
    Unit *unit = repair->unit;
    Place name = expansion_place(unit, clang_getCursorLocation(kernel));
    for (unsigned i = 0; i < repair->guessed_local_sizes->len; i++) {
        Mention at = mention_at(unit, g_array_index(repair->guessed_local_sizes, Place, i));
        if (!at.file || at.file != name.file)
            continue;
        unsigned own = token_at(at.tokens, name.offset);
        unsigned between = MIN(at.index, own);
        while (between < MAX(at.index, own) && !token_is_one_of(at.tokens, between, "{};"))
            between++;
        if (between == MAX(at.index, own))
            return true;
    }
    return false;
}

// What an engine fills in may be any expression, and so may use any value.
static bool uses_placeholder(Repair *repair, const GPtrArray *functions)
{
    for (unsigned i = 0; i < repair->prelude_entries->len; i++) {
        const PreludeEntry *entry = repair->prelude_entries->pdata[i];
        if (*entry->name == '$' && is_used_in(repair, entry->name, functions))
            return true;
    }
    return false;
}

void mark_guessed_sizes(Repair *repair, const GPtrArray *functions, KernelSource *source,
                        ArgumentText *texts)
{
    if (!has_guessed(repair))
        return;
    CXCursor kernel = ((const FunctionText *)functions->pdata[0])->definition;
    source->has_guessed_local_size = has_guessed_attribute(repair, kernel);
    source->has_guessed_sizes = has_guessed_number(repair, NULL);
    source->kernel.has_guessed_number = has_guessed_number(repair, functions);
    bool is_template = uses_placeholder(repair, functions);
    for (unsigned i = 0; i < source->kernel.argument_count; i++)
        source->kernel.arguments[i].is_beside_inactive_code |= is_template;
    bool reinterprets = false;
    for (unsigned f = 0; f < functions->len; f++) {
        CXCursor function = ((const FunctionText *)functions->pdata[f])->definition;
        source->has_guessed_sizes |= holds_any(repair->unit, function, repair->guessed_sizes);
        const GArray *nodes = function_nodes(repair->unit, function);
        for (unsigned i = 1; i < nodes->len; i++) {
            const Node *node = &g_array_index(nodes, Node, i);
            source->has_guessed_sizes =
                source->has_guessed_sizes || holds_guessed_array(repair, node->cursor);
            bool is_array = node->cursor.kind == CXCursor_VarDecl && is_array_type(node->type);
            enum CXCursorKind user = node->parent->cursor.kind;
            bool is_measure = node->cursor.kind == CXCursor_TypeRef &&
                              (user == CXCursor_UnaryExpr || (user == CXCursor_CStyleCastExpr &&
                                                              leads_to_memory(node->parent->type)));
            if ((is_array || is_measure) &&
                is_guessed_type(repair, clang_getCursorType(node->cursor))) {
                source->has_guessed_sizes |= is_array;
                reinterprets |= is_measure;
            }
        }
    }
    // A buffer that is cast to a guessed type, or stepped through by its size, is one of that type.
    for (unsigned i = 0; i < source->kernel.argument_count; i++)
        texts[i].size_is_guessed =
            source->kernel.arguments[i].type_class == TYPE_POINTER &&
            (reinterprets ||
             is_guessed_type(repair, clang_getCursorType(clang_Cursor_getArgument(kernel, i))));
}

bool has_guessed_float(const Repair *repair)
{
    for (unsigned i = 0; i < repair->prelude_entries->len; i++) {
        const PreludeEntry *entry = repair->prelude_entries->pdata[i];
        if (entry->kind != ENTRY_KNOWN && strstr(entry->candidates[0].text, " float"))
            return true;
    }
    return false;
}
