// Tells a misspelt name from one that the host supplies. A misspelt one is a slip away from a name
// that could stand in its place. The more often it is written, and the more the host is known to
// supply, the plainer that slip must be.
#include "base/installation.h"
#include "frontend/recover/name_categories.h"
#include "frontend/recover/repair.h"
#include "frontend/recover/slips.h"
#include "source/lexer.h"

typedef enum {
    MEANT_VARIABLE,
    MEANT_DEFINITION, // a function, type or macro of the user's
    MEANT_BUILTIN,
    MEANT_TYPE,      // one of the language's
    MEANT_UNDEFINED, // itself a name that the host supplies
} MeantKind;

typedef struct {
    Repair *repair;
    Names *names;
    const char *name;
    Place place;
    Mention at;
    unsigned count; // of its mentions
    bool is_called;
    bool is_specifier;  // it stands where a type, a qualifier or a keyword does
    GHashTable *around; // the words of its statement, with the macros that lead to it
    const char *best;
    unsigned best_score;
} Use;

// WIDTH beside `width` is how hosts name their macros. But I is no macro beside the counter `i`,
// nor is a name that leaves the variable just declared without a use.
static bool is_capitalised_variable(const Use *use, const char *other)
{
    Mention declaration = declaration_in_text(use->names, other, use->place);
    bool is_local = declaration.file && token_is(declaration.tokens, declaration.index + 1, "=") &&
                    expression_end(declaration.tokens, declaration.index) < use->at.index;
    bool is_bound = token_is(use->at.tokens, use->at.index - 2, other);
    bool is_index = !use->name[1] && strchr("IJXYZ", use->name[0]);
    return is_local && use->count == 1 && !is_bound &&
           (is_index || mentions_of(use->names, other)->len == 1);
}

// Hosts name their types after the language's: floatN, dfloat, int32.
static bool is_variant_of_type(const char *name, const char *type, Slip slip)
{
    if (slip == SLIP_AFFIX)
        return strlen(name) > strlen(type);
    const char *width = name + strcspn(name, "0123456789");
    static const char *const usual[] = {"", "1", "32", "64", "128", NULL};
    return slip == SLIP_FAMILY && g_strv_contains(usual, width);
}

static Slip least_slip(const Use *use, const char *other, MeantKind kind)
{
    size_t length = strlen(use->name);
    bool is_capitals = is_in_capitals(use->name);
    // Among names of one or two letters, every name is near some other.
    if (MAX(length, strlen(other)) < 3)
        return is_capitals ? SLIP_CASE : SLIP_DOUBLED;
    if (kind == MEANT_UNDEFINED)
        return length >= 6 ? SLIP_INNER : SLIP_DOUBLED;
    bool is_cut_short = (length >= 7 || kind == MEANT_TYPE) && length < strlen(other);
    if (kind == MEANT_BUILTIN && g_str_has_prefix(other, "CLK_"))
        return SLIP_FAMILY;
    if (is_capitals && length < 5)
        return use->count == 1 && strlen(other) == 5 ? SLIP_INNER : SLIP_DOUBLED;
    if (is_capitals)
        return use->count == 1 || is_cut_short || kind == MEANT_BUILTIN ? SLIP_AFFIX : SLIP_CHANGED;
    bool is_short = length < (kind == MEANT_VARIABLE ? 3 : kind == MEANT_TYPE ? 4 : 5);
    if (use->count == 1 && (kind == MEANT_TYPE || !lacks_declarations(use->repair)))
        return kind == MEANT_VARIABLE || kind == MEANT_TYPE ? SLIP_FAMILY : SLIP_AFFIX;
    if (is_short)
        return SLIP_DOUBLED;
    return use->repair->lacks_include && !is_cut_short ? SLIP_CHANGED : SLIP_AFFIX;
}

// A name that is written often is meant, unless the other's use or length speaks against it.
static bool is_rare_enough(const Use *use, const char *other, MeantKind kind, Slip slip)
{
    unsigned others = mentions_of(use->names, other)->len;
    if (kind == MEANT_UNDEFINED)
        return use->count <= 2 && others > use->count;
    if (use->count <= 2)
        return true;
    if (kind == MEANT_BUILTIN || kind == MEANT_TYPE)
        return slip == SLIP_SWAPPED || (strlen(other) >= 10 && slip > SLIP_AFFIX);
    return others == 1 || (others > use->count && slip >= SLIP_DOUBLED);
}

static bool is_mistake_for(const Use *use, const char *other, MeantKind kind, Slip slip)
{
    if (slip == SLIP_CASE && is_in_capitals(use->name))
        return kind == MEANT_VARIABLE && is_capitalised_variable(use, other);
    if (kind == MEANT_TYPE && is_variant_of_type(use->name, other, slip))
        return false;
    // `size` beside `sizes`.
    if (slip == SLIP_AFFIX && use->count > 1 && kind <= MEANT_DEFINITION &&
        g_ascii_tolower(other[strlen(other) - 1]) == 's' && g_str_has_prefix(other, use->name))
        return false;
    // `real` beside REAL, where the host defines both.
    if (kind == MEANT_UNDEFINED && slip == SLIP_CASE && is_in_capitals(other) &&
        !strpbrk(use->name, "_ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        return false;
    return slip >= least_slip(use, other, kind) && is_rare_enough(use, other, kind, slip);
}

// The plainest slip wins, then the nearer kind of name, then the alphabet.
static void consider(Use *use, const char *other, MeantKind kind)
{
    // A parameter or a struct may have no name.
    Slip slip = *other ? slip_between(use->name, other) : SLIP_NONE;
    if (!slip || !is_mistake_for(use, other, kind, slip))
        return;
    unsigned score = MAX(slip, slip == SLIP_FAMILY ? 0 : SLIP_INNER) * 8 + MEANT_UNDEFINED - kind;
    if (score > use->best_score || (score == use->best_score && g_strcmp0(other, use->best) < 0)) {
        use->best = arena_string(use->repair->arena, other);
        use->best_score = score;
    }
}

static bool is_visible(Unit *unit, CXCursor declaration, Place use)
{
    CXCursor owner = clang_getCursorSemanticParent(declaration);
    if (owner.kind != CXCursor_FunctionDecl)
        return true;
    CXSourceRange extent = clang_getCursorExtent(owner);
    Place begin = expansion_place(unit, clang_getRangeStart(extent));
    return begin.file == use.file && begin.offset <= use.offset &&
           use.offset <= expansion_place(unit, clang_getRangeEnd(extent)).offset;
}

static void consider_declared(Use *use, const char *other, const GArray *declarations)
{
    for (unsigned i = 0; i < declarations->len; i++) {
        CXCursor declaration = g_array_index(declarations, CXCursor, i);
        bool is_function = declaration.kind == CXCursor_FunctionDecl;
        bool is_type =
            declaration.kind == CXCursor_TypedefDecl || declaration.kind == CXCursor_StructDecl;
        if (is_function == use->is_called && is_type == use->is_specifier &&
            is_visible(use->repair->unit, declaration, use->place))
            consider(use, other, is_function || is_type ? MEANT_DEFINITION : MEANT_VARIABLE);
    }
}

// A macro is not visible in its own body.
static void consider_macro(Use *use, const char *other, const GArray *definitions)
{
    CXCursor macro = g_array_index(definitions, CXCursor, 0);
    if ((use->is_called || !clang_Cursor_isMacroFunctionLike(macro)) &&
        !(use->at.tokens.items[use->at.index].in_directive &&
          g_hash_table_contains(use->around, other)))
        consider(use, other,
                 expansion_place(use->repair->unit, clang_getCursorLocation(macro)).file
                     ? MEANT_DEFINITION
                     : MEANT_BUILTIN);
}

// Clang drops a statement that has an error, with the declarations in it, so the text is asked too.
static void consider_mentioned(Use *use, const char *other, const GArray *mentions)
{
    Mention first = g_array_index(mentions, Mention, 0);
    const PreludeEntry *entry = find_prelude_entry(use->repair, other);
    if (declaration_in_text(use->names, other, use->place).file) {
        if (!use->is_called && !use->is_specifier)
            consider(use, other, MEANT_VARIABLE);
    } else if (!is_defined_name(use->names, other) && !is_declared_anywhere(use->names, other) &&
               !(entry && entry->kind == ENTRY_CALL) && !is_builtin_type(other) &&
               !g_hash_table_contains(builtin_names(), other)) {
        NameCategory category = category_of(use->names, other);
        if (category != CATEGORY_UNSEEN && (category >= CATEGORY_TYPE) == use->is_specifier &&
            token_is(first.tokens, first.index + 1, "(") == use->is_called)
            consider(use, other, MEANT_UNDEFINED);
    }
}

static void consider_builtin(Use *use, const char *other, const GArray *prototypes G_GNUC_UNUSED)
{
    consider(use, other, MEANT_BUILTIN);
}

static void consider_table(Use *use, GHashTable *table,
                           void (*how)(Use *, const char *, const GArray *))
{
    GHashTableIter names;
    g_hash_table_iter_init(&names, table);
    for (void *other, *value; g_hash_table_iter_next(&names, &other, &value);)
        if (slip_between(use->name, other))
            how(use, other, value);
}

static void consider_words(Use *use, const char *list, MeantKind kind)
{
    g_auto(GStrv) words = g_strsplit(list, " ", -1);
    for (char **word = words; *word; word++)
        consider(use, *word, kind);
}

// CLK_LOCAL_MEM_FENCE, M_PI_F and the like. A process reads their header once.
static GHashTable *builtin_constants(void)
{
    static GHashTable *constants;
    if (g_once_init_enter(&constants)) {
        GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_autofree char *text = NULL;
        Lexer lexer = {0};
        g_autofree char *header = clang_header("opencl-c-base.h");
        g_file_get_contents(header, &text, &lexer.length, NULL);
        lexer.text = text ? text : "";
        for (Lexer previous = lexer; next_code_lexeme(&lexer); previous = lexer)
            if (lexeme_is(&previous, "define") && g_ascii_isupper(lexer.text[lexer.begin]))
                g_hash_table_add(table,
                                 g_strndup(lexer.text + lexer.begin, lexer.end - lexer.begin));
        g_once_init_leave(&constants, table);
    }
    return constants;
}

static void consider_language(Use *use)
{
    static const char *const elements[] = {"char", "uchar", "short", "ushort", "int",   "uint",
                                           "long", "ulong", "half",  "float",  "double"};
    static const char *const widths[] = {"", "2", "3", "4", "8", "16"};
    if (use->is_called) {
        consider_words(use, "if for while switch return sizeof __attribute__", MEANT_BUILTIN);
        consider_table(use, builtin_names(), consider_builtin);
        return;
    }
    if (!use->is_specifier) {
        consider_words(use, "true false", MEANT_BUILTIN);
        consider_table(use, builtin_constants(), consider_builtin);
        if (token_is_one_of(use->at.tokens, use->at.index + 1, "{:"))
            consider_words(use, "else do default", MEANT_BUILTIN);
        return;
    }
    consider_words(
        use,
        "kernel __kernel global __global local __local constant __constant private "
        "__private read_only __read_only write_only __write_only read_write __read_write "
        "const volatile restrict static inline typedef struct union enum return else "
        "case break continue",
        MEANT_BUILTIN);
    consider_words(
        use,
        "void bool signed unsigned size_t ptrdiff_t intptr_t uintptr_t event_t sampler_t "
        "image1d_t image2d_t image3d_t image1d_array_t image2d_array_t image1d_buffer_t",
        MEANT_TYPE);
    for (size_t e = 0; e < G_N_ELEMENTS(elements); e++) {
        for (size_t w = 0; w < G_N_ELEMENTS(widths); w++) {
            g_autofree char *type = g_strconcat(elements[e], widths[w], NULL);
            consider(use, type, MEANT_TYPE);
        }
    }
}

// Code that asks whether a name is defined, or defines or declares it in a branch or a macro that
// this build leaves out, means that name.
static bool is_known_to_preprocessor(const GArray *mentions)
{
    for (unsigned i = 0; i < mentions->len; i++) {
        Mention at = g_array_index(mentions, Mention, i);
        const Token *token = &at.tokens.items[at.index];
        if ((token->in_directive || token->is_inactive) &&
            is_builtin_type(token_text(at.tokens, at.index - 1)))
            return true;
        unsigned start = directive_start(at.tokens, at.index);
        if (start < at.index &&
            (at.index == start + 2 || strstr(token_text(at.tokens, start + 1), "if")))
            return true;
    }
    return false;
}

static const char *near_name(Repair *repair, const char *name, const Diagnostic *diagnostic)
{
    Names *names = repair_names(repair);
    const GArray *mentions = mentions_of(names, name);
    Mention at = mention_at(repair->unit, diagnostic->spelling);
    if (!token_is(at.tokens, at.index, name))
        at = g_array_index(mentions, Mention, 0);
    NameCategory category = category_of(names, name);
    bool is_called = token_is(at.tokens, at.index + 1, "(");
    g_autoptr(GHashTable) around = words_around(names, diagnostic->expansion);
    Use use = {.repair = repair,
               .names = names,
               .name = name,
               .place = diagnostic->expansion,
               .at = at,
               .count = mentions->len,
               .is_called = is_called,
               .is_specifier = !is_called && (category >= CATEGORY_TYPE ||
                                              is_kind(diagnostic, DIAG_UNKNOWN_TYPE)),
               .around = around};
    consider_table(&use, names->declared, consider_declared);
    consider_table(&use, names->macros, consider_macro);
    consider_table(&use, names->mentions, consider_mentioned);
    consider_language(&use);
    return use.best;
}

Correction correction_for(Repair *repair, const Diagnostic *diagnostic)
{
    const char *name = missing_name(diagnostic);
    Correction correction = {0};
    if (!name)
        return correction;
    const GArray *mentions = mentions_of(repair_names(repair), name);
    if (mentions->len == 0 || g_hash_table_contains(builtin_names(), name) ||
        g_hash_table_contains(builtin_constants(), name) || is_known_to_preprocessor(mentions) ||
        declaration_in_text(repair_names(repair), name, diagnostic->expansion).file)
        return correction;
    if (!is_cuda_name(repair, name, &correction))
        correction.word = near_name(repair, name, diagnostic);
    return correction.word && !is_defined_by_host(repair, name) ? correction : (Correction){0};
}

static void add_suggestion(Repair *repair, Diagnostic *diagnostic, const char *word)
{
    diagnostic->error.kind = DIAG_MISSPELT_NAME;
    diagnostic->error.message =
        arena_printf(repair->arena, "%s; did you mean '%s'?", diagnostic->error.message, word);
}

void suggest_spelling(Repair *repair, Diagnostic *diagnostic)
{
    const char *word =
        is_kind(diagnostic, DIAG_MISSPELT_NAME) ? NULL : correction_for(repair, diagnostic).word;
    if (word)
        add_suggestion(repair, diagnostic, word);
}

bool correct_spelling(Repair *repair, const Diagnostic *diagnostic, const GArray *diagnostics)
{
    Correction correction = correction_for(repair, diagnostic);
    if (!correction.word)
        return false;
    const char *name = missing_name(diagnostic);
    for (const Diagnostic *other = diagnostic; other < end_of(diagnostics); other++) {
        if (g_strcmp0(missing_name(other), name) != 0)
            continue;
        Diagnostic mistake = *other;
        mistake.is_certain = true;
        add_suggestion(repair, &mistake, correction.word);
        g_array_append_val(repair->misspellings, mistake);
    }
    add_macro(repair, add_prelude_entry(repair, name, ENTRY_CALL, diagnostic->error.range), NULL,
              correction.definition ? correction.definition
                                    : arena_printf(repair->arena, " %s", correction.word));
    return true;
}

const char *intended_name(Repair *repair, const char *name, Place place)
{
    Diagnostic use = {.error = {.kind = DIAG_UNDECLARED_NAME, .missing = name},
                      .expansion = place,
                      .spelling = place};
    return correction_for(repair, &use).word;
}
