// The last resort: report the errors, and blank the code that has them so that the rest compiles.
// A function with a sound signature loses only its body, which makes calls to it opaque.
#include "frontend/parse/declarations.h"
#include "frontend/recover/unfinished.h"

static void blank_tokens(SourceFile *file, Tokens tokens, unsigned first, unsigned end)
{
    for (unsigned i = first; i < end; i++)
        if (is_compiled_token(&tokens.items[i]))
            source_overwrite(file, tokens.items[i].begin, tokens.items[i].end, "");
}

static void lose_kernels(Repair *repair, Declaration *declaration)
{
    g_array_append_vals(repair->lost_kernels, declaration->kernels->data,
                        declaration->kernels->len);
    g_array_set_size(declaration->kernels, 0);
}

static void blank_declaration(Repair *repair, SourceFile *file, Declaration *declaration,
                              bool body_only)
{
    Tokens tokens = tokens_of(repair->unit, file);
    blank_tokens(file, tokens, body_only ? declaration->body : declaration->first,
                 declaration->end);
    if (body_only) {
        const Token *brace = &tokens.items[declaration->body];
        source_overwrite(file, brace->begin, brace->end, ";");
    }
    lose_kernels(repair, declaration);
}

// Without a conditional, the branches that it chose between would all be compiled.
static bool blank_directive(SourceFile *file, Tokens tokens, unsigned index)
{
    static const char *const conditionals[] = {"if", "ifdef", "ifndef", "elif", NULL};
    index = directive_start(tokens, index);
    if (g_strv_contains(conditionals, token_text(tokens, index + 1)))
        return false;
    unsigned last = directive_end(tokens, index) - 1;
    source_overwrite(file, tokens.items[index].begin, tokens.items[last].end, "");
    return true;
}

static Declaration *declaration_at(const GArray *declarations, unsigned token)
{
    for (unsigned i = 0; i < declarations->len; i++)
        if (token < g_array_index(declarations, Declaration, i).end)
            return &g_array_index(declarations, Declaration, i);
    return NULL;
}

// A missing brace makes errors of all the sound code after it, so it is dealt with alone.
static bool blank_unclosed(Repair *repair, SourceFile *file, const GArray *declarations)
{
    bool changed = false;
    for (unsigned i = 0; i < declarations->len; i++) {
        Declaration *declaration = &g_array_index(declarations, Declaration, i);
        if (declaration->is_unclosed) {
            blank_declaration(repair, file, declaration, declaration->body < declaration->end);
            changed = true;
        }
    }
    return changed;
}

static bool is_about_a_missing_brace(const GArray *diagnostics)
{
    for (unsigned i = 0; i < diagnostics->len; i++)
        if (is_kind(&g_array_index(diagnostics, Diagnostic, i), DIAG_EXPECTED_CLOSING_BRACE))
            return true;
    return false;
}

// What a line lacks is missed at its end, where the next token is another line's.
static unsigned token_of_error(Tokens tokens, Place place)
{
    unsigned token = token_at(tokens, place.offset);
    return token > 0 && (token == tokens.count || tokens.items[token].begin > place.offset)
               ? token - 1
               : token;
}

static bool blank_in_file(Repair *repair, SourceFile *file, const GArray *diagnostics)
{
    Tokens tokens = tokens_of(repair->unit, file);
    if (tokens.count == 0)
        return false;
    g_autoptr(GArray) declarations = find_declarations(repair->unit, file, repair->arena);
    if (is_about_a_missing_brace(diagnostics) && blank_unclosed(repair, file, declarations))
        return true;

    bool changed = false;
    for (unsigned i = 0; i < diagnostics->len; i++) {
        Place place = g_array_index(diagnostics, Diagnostic, i).expansion;
        if (place.file != file)
            continue;
        unsigned token = token_of_error(tokens, place);
        Declaration *declaration = declaration_at(declarations, token);
        if (tokens.items[token].in_directive) {
            changed |= blank_directive(file, tokens, token);
        } else if (declaration) {
            blank_declaration(repair, file, declaration, token > declaration->body);
            changed = true;
        }
    }
    return changed;
}

static bool has_errors(const SourceFile *file, const GArray *diagnostics)
{
    for (unsigned i = 0; i < diagnostics->len; i++)
        if (g_array_index(diagnostics, Diagnostic, i).expansion.file == file)
            return true;
    return false;
}

static const char *kernel_around(Repair *repair, Place place, GHashTable *declarations_by_file)
{
    if (!place.file)
        return NULL;
    GArray *declarations = g_hash_table_lookup(declarations_by_file, place.file);
    if (!declarations) {
        declarations = find_declarations(repair->unit, place.file, repair->arena);
        g_hash_table_insert(declarations_by_file, place.file, declarations);
    }
    Tokens tokens = tokens_of(repair->unit, place.file);
    unsigned token = token_at(tokens, place.offset);
    const Declaration *declaration = declaration_at(declarations, token);
    bool inside = declaration && declaration->kernels->len > 0 && !tokens.items[token].in_directive;
    return inside ? g_array_index(declaration->kernels, Kernel, 0).name : NULL;
}

// Code outside kernels that is dropped for no error of the user's must not vanish in silence.
static void note_dropped_code(Repair *repair, const Diagnostic *diagnostic,
                              GHashTable *declarations_by_file)
{
    Mention at = mention_at(repair->unit, diagnostic->expansion);
    const Declaration *declaration =
        at.file ? declaration_at(g_hash_table_lookup(declarations_by_file, at.file), at.index)
                : NULL;
    if (!declaration)
        return;
    if (declaration->body < declaration->end)
        at.index = opening_bracket(at.tokens, declaration->body - 1) - 1;
    const char *name = token_text(at.tokens, at.index);
    if (!token_is_word(at.tokens, at.index))
        name = arena_printf(repair->arena, "line %u", diagnostic->error.range.line);
    if (first_attempt(repair, "drop", name))
        assume(repair, name, diagnostic->error.range,
               "'%s' is left out, as it does not compile with these guesses: %s", name,
               diagnostic->error.message);
}

// Clang skips to the next semicolon after such an error, and so may lose a declaration.
static bool follows_from(const Diagnostic *syntax_error, const Diagnostic *diagnostic,
                         Repair *repair)
{
    const char *name = missing_name(diagnostic);
    if (!name || !syntax_error || !syntax_error->written.file)
        return false;
    Tokens tokens = tokens_of(repair->unit, syntax_error->written.file);
    for (unsigned i = token_at(tokens, syntax_error->written.offset);
         i < tokens.count && !token_is(tokens, i, ";"); i++)
        if (token_is(tokens, i, name) && token_is_one_of(tokens, i + 1, "=,;["))
            return true;
    return false;
}

// Once something has been blanked, further errors may be our doing.
static void report_errors(Repair *repair, const GArray *diagnostics)
{
    g_autoptr(GHashTable) declarations_by_file =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    const Diagnostic *syntax_error = NULL;
    for (unsigned i = 0; i < diagnostics->len; i++) {
        Diagnostic diagnostic = g_array_index(diagnostics, Diagnostic, i);
        if (follows_from(syntax_error, &diagnostic, repair) ||
            may_qualify_image(repair, &diagnostic, diagnostics))
            continue;
        if (is_kind(&diagnostic, DIAG_EXPECTED_EXPRESSION))
            syntax_error = &g_array_index(diagnostics, Diagnostic, i);
        diagnostic.error.kernel = kernel_around(repair, diagnostic.expansion, declarations_by_file);
        bool is_reported = is_kind(&diagnostic, DIAG_MISSPELT_NAME) ||
                           (!repair->lost_code && is_users_fault(repair, &diagnostic));
        if (is_reported)
            suggest_spelling(repair, &diagnostic);
        else if (!repair->lost_code && !diagnostic.error.kernel)
            note_dropped_code(repair, &diagnostic, declarations_by_file);
        g_array_append_val(is_reported ? repair->errors : repair->uncertain_errors,
                           diagnostic.error);
    }
}

bool blank_failing_code(Repair *repair, const GArray *errors)
{
    if (errors->len > 0 && set_aside_unfinished(repair, errors))
        return true;
    // A correction is a guess at what was meant, so nothing is concluded from code that has one.
    g_autoptr(GArray) diagnostics = g_array_copy(repair->misspellings);
    g_array_append_vals(diagnostics, errors->data, errors->len);
    g_array_set_size(repair->misspellings, 0);
    report_errors(repair, diagnostics);
    repair->lost_code = true;

    bool changed = false;
    const GPtrArray *files = repair->unit->sources->files;
    for (unsigned i = 0; i < files->len; i++)
        if (has_errors(files->pdata[i], diagnostics))
            changed |= blank_in_file(repair, files->pdata[i], diagnostics);
    return changed;
}

void lose_all_kernels(Repair *repair)
{
    repair->lost_code = true;
    if (!repair->unit->tree)
        return;
    const GPtrArray *files = repair->unit->sources->files;
    for (unsigned f = 0; f < files->len; f++) {
        g_autoptr(GArray) declarations =
            find_declarations(repair->unit, files->pdata[f], repair->arena);
        for (unsigned d = 0; d < declarations->len; d++)
            lose_kernels(repair, &g_array_index(declarations, Declaration, d));
    }
}
