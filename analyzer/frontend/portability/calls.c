// Calls of built-ins: those that a device may lack, and those whose overload compilers dispute.
#include "frontend/portability/search.h"

// A call's first child is the function.
#define FOR_EACH_ARGUMENT(argument, call)                        \
    for (const Node *(argument) = child_at(call, 1); (argument); \
         (argument) = child_at(call, (argument)->position + 1))

static const char *scalar_name(enum CXTypeKind kind)
{
    static const char *const names[CXType_LastBuiltin + 1] = {
        [CXType_Char_S] = "char", [CXType_SChar] = "char",    [CXType_UChar] = "uchar",
        [CXType_Short] = "short", [CXType_UShort] = "ushort", [CXType_Int] = "int",
        [CXType_UInt] = "uint",   [CXType_Long] = "long",     [CXType_ULong] = "ulong",
        [CXType_Half] = "half",   [CXType_Float] = "float",   [CXType_Double] = "double"};
    return kind <= CXType_LastBuiltin ? names[kind] : NULL;
}

static bool is_floating(enum CXTypeKind kind)
{
    return kind == CXType_Half || kind == CXType_Float || kind == CXType_Double;
}

// A promotion is better than any conversion, so every compiler picks the same overload.
static bool is_same_or_promoted(enum CXTypeKind from, enum CXTypeKind to)
{
    bool is_narrow = from == CXType_Char_S || from == CXType_SChar || from == CXType_UChar ||
                     from == CXType_Short || from == CXType_UShort;
    return from == to || (to == CXType_Int && is_narrow) ||
           (to == CXType_Double && from == CXType_Float) || from == CXType_Half;
}

static void convert_argument(Search *search, Unportable *use, const Node *argument,
                             const char *type)
{
    const Node *value = without_conversions(argument);
    const char *text = written_text(search, argument, &use->replaced);
    if (!text)
        return;
    bool is_float = strcmp(type, "float") == 0;
    // A small whole number is the same in whichever type another build gives the vector.
    use->fix_is_safe = g_regex_match_simple("^(0|[1-9][0-9]?)$", text, 0, 0);
    if (is_float && use->fix_is_safe)
        use->replacement = arena_printf(search->arena, "%s.0f", text);
    else if (is_float && g_regex_match_simple("^-?[0-9]*\\.[0-9]*$", text, 0, 0))
        use->replacement = arena_printf(search->arena, "%sf", text);
    else if (value->child_count == 0)
        use->replacement = arena_printf(search->arena, "(%s)%s", type, text);
    else
        use->replacement = arena_printf(search->arena, "(%s)(%s)", type, text);
}

// These take a scalar or a vector beside a vector. Older compilers find a scalar of another type
// as far from the one as from the other.
static void check_scalar_beside_vector(Search *search, const Node *call, const char *name)
{
    static const char *const functions[] = {"min", "max",  "fmin",       "fmax", "clamp",
                                            "mix", "step", "smoothstep", NULL};
    if (call->type.kind != CXType_ExtVector || !g_strv_contains(functions, name))
        return;
    enum CXTypeKind component = clang_getCanonicalType(clang_getElementType(call->type)).kind;
    FOR_EACH_ARGUMENT(argument, call)
    if (is_same_or_promoted(without_conversions(argument)->type.kind, component))
        return;
    FOR_EACH_ARGUMENT(argument, call)
    {
        if (!scalar_name(without_conversions(argument)->type.kind) || !scalar_name(component))
            continue;
        Doubts doubts = doubts_about_types(search, call);
        Unportable *use =
            add_use(search, UNPORTABLE_SCALAR_OVERLOAD, place_of_node(search, call), name);
        use->detail = scalar_name(component);
        use->doubts = doubts;
        convert_argument(search, use, argument, use->detail);
    }
}

// Clang has these for float alone. Intel's compiler has all but native_divide for other types too.
static void check_integer_operand(Search *search, const Node *call, const char *name)
{
    const Node *argument = child_at(call, 1);
    if (!g_str_has_prefix(name, "native_") || strcmp(name, "native_divide") == 0 || !argument)
        return;
    FOR_EACH_ARGUMENT(other, call)
    {
        enum CXTypeKind kind = without_conversions(other)->type.kind;
        if (!scalar_name(kind) || is_floating(kind))
            return;
    }
    Doubts doubts = doubts_about_types(search, call);
    Unportable *use =
        add_use(search, UNPORTABLE_INTEGER_OVERLOAD, place_of_node(search, call), name);
    use->doubts = doubts;
    convert_argument(search, use, argument, "float");
    use->fix_is_safe = !guessed_type_of(search, argument);
}

// Repair converts the arguments of a call that its guesses made ambiguous.
static const Node *as_written(Search *search, const Node *node)
{
    node = without_conversions(node);
    while (node->cursor.kind == CXCursor_CStyleCastExpr &&
           !spelling_place(search->unit, clang_getCursorLocation(node->cursor)).file)
        node = without_conversions(child_at(node, node->child_count - 1));
    return node;
}

static void check_literal_beside_host_type(Search *search, const Node *call, const char *name)
{
    static const char *const functions[] = {
        "min", "max", "fmin", "fmax", "clamp", "mix",   "step",     "smoothstep", "pow",
        "mad", "fma", "fmod", "fdim", "atan2", "hypot", "copysign", "powr",       NULL};
    if (!scalar_name(call->type.kind) || !g_strv_contains(functions, name))
        return;
    const char *type = NULL;
    FOR_EACH_ARGUMENT(argument, call)
    type = type ? type : guessed_type_of(search, as_written(search, argument));
    const PreludeEntry *entry = type ? find_prelude_entry(search->repair, type) : NULL;
    FOR_EACH_ARGUMENT(argument, call)
    {
        const Node *value = as_written(search, argument);
        const Node *literal = value->cursor.kind == CXCursor_UnaryOperator ? value + 1 : value;
        if (!entry || literal->cursor.kind != CXCursor_FloatingLiteral ||
            literal->type.kind != CXType_Float)
            continue;
        Unportable *use =
            add_use(search, UNPORTABLE_TYPE_OVERLOAD, place_of_node(search, call), name);
        use->detail = type;
        group_by_function(search, use, place_of_node(search, call));
        const char *text = written_text(search, value, &use->replaced);
        if (text && !g_ascii_isdigit(type[strlen(type) - 1]) && !entry->width && !entry->fields)
            use->replacement = arena_printf(search->arena, "(%s)%s", type, text);
        use->fix_is_safe = true;
    }
}

static const Feature *feature_of_call(Search *search, const Node *call, const char *name)
{
    static const char *const extended[] = {"atom_min", "atom_max", "atom_and",
                                           "atom_or",  "atom_xor", NULL};
    if (g_str_has_prefix(name, "atom_") && clang_Type_getSizeOf(call->type) == 8)
        return feature_of_macro(g_strv_contains(extended, name) ? "cl_khr_int64_extended_atomics"
                                                                : "cl_khr_int64_base_atomics");
    void *feature = NULL;
    if (strchr(name, '_') &&
        !g_hash_table_lookup_extended(search->features, name, NULL, &feature)) {
        feature = (void *)feature_of_name(name);
        g_hash_table_insert(search->features, (void *)name, feature);
    }
    return feature;
}

void search_call(Search *search, const Node *call)
{
    CXCursor callee = clang_getCursorReferenced(call->cursor);
    Place place = place_of_node(search, call);
    if (callee.kind != CXCursor_FunctionDecl || is_users_function(search, callee) || !place.file)
        return;
    const char *name = take_string(search->unit->scratch, clang_getCursorSpelling(callee));
    const PreludeEntry *entry = find_prelude_entry(search->repair, name);
    if (entry && entry->kind != ENTRY_KNOWN)
        return;
    const Feature *feature = feature_of_call(search, call, name);
    // A macro that chooses among the vendors' functions is their test.
    Place spelt = spelling_place(search->unit, clang_getCursorLocation(call->cursor));
    if (feature && spelt.file && (spelt.offset == place.offset || !is_conditional(search, spelt)))
        add_feature_use(search, UNPORTABLE_FEATURE, feature, place, name);
    check_scalar_beside_vector(search, call, name);
    check_integer_operand(search, call, name);
    check_literal_beside_host_type(search, call, name);
}
