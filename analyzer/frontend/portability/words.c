// What only the tokens show: the names of types and of predefined macros. A word in a macro's
// definition counts if the macro is used.
#include "frontend/parse/declarations.h"
#include "frontend/parse/driver_macros.h"
#include "frontend/portability/dialects.h"
#include "frontend/portability/search.h"

enum { MAX_MACRO_DEPTH = 4 };

static bool is_in_use(Search *search, Tokens tokens, unsigned index, unsigned depth)
{
    if (tokens.items[index].is_inactive)
        return false;
    if (!tokens.items[index].in_directive)
        return true;
    unsigned start = directive_start(tokens, index);
    if (!token_is(tokens, start + 1, "define") || index <= start + 2 || depth == MAX_MACRO_DEPTH)
        return false;
    const GArray *mentions =
        mentions_of(repair_names(search->repair), token_text(tokens, start + 2));
    for (unsigned i = 0; i < mentions->len; i++) {
        Mention mention = g_array_index(mentions, Mention, i);
        if (is_in_use(search, mention.tokens, mention.index, depth + 1))
            return true;
    }
    return false;
}

// The names also hold Clang's own macros.
static bool is_users_name(Search *search, const char *word)
{
    Names *names = repair_names(search->repair);
    const GArray *macros = g_hash_table_lookup(names->macros, word);
    for (unsigned i = 0; macros && i < macros->len; i++)
        if (expansion_place(search->unit,
                            clang_getCursorLocation(g_array_index(macros, CXCursor, i)))
                .file)
            return true;
    return g_hash_table_contains(names->declared, word);
}

static bool is_languages_own(Search *search, Tokens tokens, unsigned index)
{
    const char *word = token_text(tokens, index);
    return is_in_use(search, tokens, index, 0) && !states_macro(search->repair->settings, word) &&
           !find_prelude_entry(search->repair, word) && !is_users_name(search, word);
}

static void replace_word(Unportable *use, const char *text, bool is_safe)
{
    use->replaced = use->range;
    use->replacement = text;
    use->fix_is_safe = is_safe;
}

static bool is_double_constant(const char *word)
{
    static const char *const constants[] = {
        "M_E",    "M_LOG2E", "M_LOG10E", "M_LN2",      "M_LN10",  "M_PI",      "M_PI_2",
        "M_PI_4", "M_1_PI",  "M_2_PI",   "M_2_SQRTPI", "M_SQRT2", "M_SQRT1_2", NULL};
    return g_str_has_prefix(word, "M_") && g_strv_contains(constants, word);
}

static void note_double_constant(Search *search, Place place, const char *word)
{
    if (is_tested(search, place, "M_PI"))
        return;
    Unportable *use = add_feature_use(search, UNPORTABLE_DOUBLE_CONSTANT,
                                      feature_of_macro("cl_khr_fp64"), place, word);
    if (use)
        replace_word(use, arena_printf(search->arena, "%s_F", word), false);
}

static void note_null(Search *search, Place place)
{
    const char *standard = standard_option(search->unit);
    bool is_newer = standard ? !g_str_has_prefix(standard, "-cl-std=CL1.")
                             : strcmp(search->unit->options->pdata[0], "-xclcpp") == 0;
    // Sub-groups came with OpenCL 2.0, so the host of such code asks for that version.
    is_newer |= strstr(place.file->text, "sub_group") != NULL;
    if (is_newer || is_tested(search, place, "NULL") ||
        (is_conditional(search, place) && is_tested(search, place, "_VERSION_")))
        return;
    Unportable *use = add_use(search, UNPORTABLE_NULL, place, NULL);
    use->cause = "NULL";
    replace_word(use, "0", true);
}

// Null for a word that is not Clang's own, and empty if it has no twin in OpenCL C.
static const char *instead_of_clangs(const char *word)
{
    static const char *const twins[][2] = {
        {"__INT8_TYPE__", "char"},         {"__UINT8_TYPE__", "uchar"},
        {"__INT16_TYPE__", "short"},       {"__UINT16_TYPE__", "ushort"},
        {"__INT32_TYPE__", "int"},         {"__UINT32_TYPE__", "uint"},
        {"__INT64_TYPE__", "long"},        {"__UINT64_TYPE__", "ulong"},
        {"__SIZE_TYPE__", "size_t"},       {"__PTRDIFF_TYPE__", "ptrdiff_t"},
        {"__INTPTR_TYPE__", "intptr_t"},   {"__UINTPTR_TYPE__", "uintptr_t"},
        {"__INT_MAX__", "INT_MAX"},        {"__LONG_MAX__", "LONG_MAX"},
        {"__FLT_MAX__", "FLT_MAX"},        {"__FLT_MIN__", "FLT_MIN"},
        {"__FLT_EPSILON__", "FLT_EPSILON"}};
    for (size_t i = 0; i < G_N_ELEMENTS(twins); i++)
        if (strcmp(twins[i][0], word) == 0)
            return twins[i][1];
    return g_str_has_prefix(word, "__builtin_") ? "" : NULL;
}

static void note_clang_name(Search *search, Place place, const char *word)
{
    if (is_tested(search, place, word))
        return;
    Unportable *use = add_use(search, UNPORTABLE_CLANG_NAME, place, word);
    use->cause = use->name;
    if (*instead_of_clangs(word))
        replace_word(use, instead_of_clangs(word), true);
}

static void note_cast(Search *search, Place place, Tokens tokens, unsigned index)
{
    const char *text = place.file->text + place.offset;
    const char *word = arena_substring(search->arena, text,
                                       source_word_end(place.file, place.offset) - place.offset);
    Unportable *use = add_use(search, UNPORTABLE_CPP_CAST, place, word);
    group_by_function(search, use, place);
    // A cast in the style of C binds less tightly than a component does.
    unsigned close = closing_bracket(tokens, index + 1);
    if (strcmp(word, "static_cast") != 0 && !token_is_one_of(tokens, close + 1, ".["))
        replace_word(use, arena_printf(search->arena, "(%s)", word), true);
}

static void look_at_word(Search *search, SourceFile *file, Tokens tokens, unsigned index)
{
    const char *word = token_text(tokens, index);
    Place place = {file, tokens.items[index].begin};
    if (word[0] == CAST_ALIAS_PREFIX && g_ascii_isupper(word[1]) && !word[2] &&
        file->text[place.offset] != word[0]) {
        note_cast(search, place, tokens, index);
    } else if (is_double_constant(word)) {
        if (is_languages_own(search, tokens, index))
            note_double_constant(search, place, word);
    } else if (strcmp(word, "NULL") == 0) {
        if (is_languages_own(search, tokens, index))
            note_null(search, place);
    } else if (g_str_has_prefix(word, "__") && instead_of_clangs(word)) {
        if (!is_conditional(search, place) && is_languages_own(search, tokens, index))
            note_clang_name(search, place, word);
    } else if (g_str_has_prefix(word, "double") || g_str_has_prefix(word, "intel_work_group")) {
        const Feature *feature = feature_of_name(word);
        if (feature && !is_conditional(search, place) && is_in_use(search, tokens, index, 0))
            add_feature_use(search, UNPORTABLE_FEATURE, feature, place, word);
    }
}

static bool has_word_starting(const char *text, const char *start)
{
    for (const char *at = text; (at = strstr(at, start)); at++)
        if (at == text || !(g_ascii_isalnum(at[-1]) || at[-1] == '_'))
            return true;
    return false;
}

// Splitting a file into tokens is the costly part, and most files hold none of the words.
static bool may_hold_words(Search *search, const SourceFile *file)
{
    static const char *const starts[] = {"double",          "M_",     "NULL",  "__builtin", "__INT",
                                         "__UINT",          "__SIZE", "__PTR", "__LONG",    "__FLT",
                                         "intel_work_group"};
    bool has_casts = find_prelude_entry(search->repair, (char[]){CAST_ALIAS_PREFIX, 'A', 0});
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (has_word_starting(file->text, starts[i]))
            return true;
    return has_casts;
}

void search_words(Search *search, SourceFile *file)
{
    Tokens tokens = may_hold_words(search, file) ? tokens_of(search->unit, file) : (Tokens){0};
    for (unsigned i = 0; i < tokens.count; i++)
        if (tokens.items[i].is_word && !tokens.items[i].is_inactive)
            look_at_word(search, file, tokens, i);
}
