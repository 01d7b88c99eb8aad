// Where the language needs a constant, a stand-in will not do. Only that use is overwritten, so
// the name stays a symbol everywhere else.
#include "frontend/recover/repair.h"

typedef bool Replacer(Repair *repair, Mention at);

static bool has_words(Tokens tokens, unsigned first, unsigned end)
{
    for (unsigned i = first; i < end; i++)
        if (token_is_word(tokens, i))
            return true;
    return false;
}

static bool replace_in_array(Repair *repair G_GNUC_UNUSED, Mention at)
{
    Tokens tokens = at.tokens;
    unsigned open = opening_bracket(tokens, at.index);
    while (token_is(tokens, open, "("))
        open = opening_bracket(tokens, open);
    if (!token_is(tokens, open, "["))
        open = at.index + token_is_word(tokens, at.index);
    if (!token_is(tokens, open, "["))
        return false;
    while (token_is(tokens, open - 1, "]") && opening_bracket(tokens, open - 1) < open)
        open = opening_bracket(tokens, open - 1);
    for (; token_is(tokens, open, "["); open = closing_bracket(tokens, open) + 1) {
        unsigned close = closing_bracket(tokens, open);
        if (has_words(tokens, open, close))
            overwrite_tokens(at.file, tokens, open + 1, close,
                             strlen(token_text(tokens, open + 1)) > 1 ? "16" : "8");
    }
    return true;
}

static bool replace_in_attribute(Repair *repair G_GNUC_UNUSED, Mention at)
{
    Tokens tokens = at.tokens;
    unsigned name = at.index;
    for (unsigned open; (open = opening_bracket(tokens, name)) < tokens.count; name = open - 1) {
        if (token_is(tokens, open - 2, "__attribute__")) {
            overwrite_tokens(at.file, tokens, name, expression_end(tokens, name), "");
            return true;
        }
        if (open == 0 || !token_is(tokens, open, "("))
            break;
    }
    return false;
}

static bool replace_in_pragma(Repair *repair G_GNUC_UNUSED, Mention at)
{
    unsigned start = directive_start(at.tokens, at.index);
    if (!token_is(at.tokens, start + 1, "pragma"))
        return false;
    overwrite_tokens(at.file, at.tokens, start, directive_end(at.tokens, start), "");
    return true;
}

// A case label, an enumerator or the width of a bit field. Labels must differ from each other.
static bool replace_in_number(Repair *repair, Mention at)
{
    Tokens tokens = at.tokens;
    unsigned first = at.index;
    while (first > 0 && !token_is(tokens, first - 1, "case") &&
           !token_is_one_of(tokens, first - 1, "=:,;{}#"))
        first--;
    if (token_is_one_of(tokens, first - 1, "=:")) {
        overwrite_tokens(at.file, tokens, first, expression_end(tokens, first), "1");
        return true;
    }
    if (!token_is(tokens, first - 1, "case"))
        return false;
    unsigned end = first;
    while (end < tokens.count && !token_is(tokens, end, ":"))
        end++;
    char label[16];
    g_snprintf(label, sizeof label, "%u", 99 - repair->guessed_sizes->len % 90);
    overwrite_tokens(at.file, tokens, first, end, label);
    return true;
}

// A __constant variable whose initializer is unknown becomes an unknown value itself.
static bool replace_in_initializer(Repair *repair, Mention at)
{
    static const char alias[] = "$ext";
    Tokens tokens = at.tokens;
    unsigned equals = at.index;
    while (equals > 0 && !token_is_one_of(tokens, equals, "=;"))
        equals--;
    if (!token_is(tokens, equals, "="))
        return false;
    unsigned first = equals;
    unsigned space = tokens.count;
    bool is_sampler = false;
    for (; first > 0 && !token_is_one_of(tokens, first - 1, ";{}") &&
           tokens.items[first - 1].in_directive == tokens.items[equals].in_directive;
         first--) {
        is_sampler |= token_is(tokens, first - 1, "sampler_t");
        if (token_is(tokens, first - 1, "constant") || token_is(tokens, first - 1, "__constant"))
            space = first - 1;
    }
    unsigned end = expression_end(tokens, equals + 1);
    if (is_sampler) {
        overwrite_tokens(at.file, tokens, equals + 1, end, "0");
        return true;
    }
    if (space == tokens.count)
        return false;
    for (unsigned i = first; i < equals; i++)
        if (token_is(tokens, i, "static"))
            overwrite_tokens(at.file, tokens, i, i + 1, "");
    overwrite_tokens(at.file, tokens, space, space + 1, alias);
    overwrite_tokens(at.file, tokens, equals, end, "");
    if (!find_prelude_entry(repair, alias))
        add_candidate(repair, add_prelude_entry(repair, alias, ENTRY_CALL, (Range){0}), NULL,
                      "#define %s extern __constant", alias);
    return true;
}

static const struct {
    DiagnosticKind kind;
    Replacer *replace;
    bool guesses_number;
} replacers[] = {
    {DIAG_BAD_ARRAY_SIZE, replace_in_array, true},
    {DIAG_BAD_ATTRIBUTE_ARGUMENT, replace_in_attribute, false},
    {DIAG_NONCONSTANT_EXPRESSION, replace_in_pragma, false},
    {DIAG_NONCONSTANT_EXPRESSION, replace_in_attribute, false},
    {DIAG_NONCONSTANT_EXPRESSION, replace_in_number, true},
    {DIAG_NONCONSTANT_INITIALIZER, replace_in_initializer, false},
};

static bool replace(Repair *repair, const Diagnostic *diagnostic, Replacer *how)
{
    Mention written = mention_at(repair->unit, diagnostic->written);
    Mention spelt = mention_at(repair->unit, diagnostic->spelling);
    if (written.file && how(repair, written))
        return true;
    if (spelt.file && how(repair, spelt))
        return true;
    // The place may be in a macro between the two.
    g_autoptr(GHashTable) words = words_around(repair_names(repair), diagnostic->expansion);
    g_autoptr(GList) all = g_list_sort(g_hash_table_get_keys(words), (GCompareFunc)strcmp);
    bool changed = false;
    for (GList *word = all; word && how == replace_in_array; word = word->next) {
        const GArray *mentions = mentions_of(repair_names(repair), word->data);
        for (unsigned i = 0; i < mentions->len; i++) {
            Mention at = g_array_index(mentions, Mention, i);
            const Token *token = &at.tokens.items[at.index];
            if (token->in_directive && !token->is_inactive &&
                token_is(at.tokens, at.index - 1, "[") && token_is_word(at.tokens, at.index - 2) &&
                token_is_word(at.tokens, at.index - 3) &&
                !token_is(at.tokens, at.index - 4, "define"))
                changed |= how(repair, at);
        }
    }
    return changed;
}

bool guess_constants(Repair *repair, const GArray *diagnostics)
{
    bool changed = false;
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++) {
        for (size_t i = 0; i < G_N_ELEMENTS(replacers) && diagnostic->expansion.file; i++) {
            if (!is_kind(diagnostic, replacers[i].kind) || is_users_fault(repair, diagnostic))
                continue;
            g_autofree char *where =
                g_strdup_printf("%zu %s %zu %zu", i, diagnostic->expansion.file->name,
                                diagnostic->written.offset, diagnostic->spelling.offset);
            if (!first_attempt(repair, "constant", where) ||
                !replace(repair, diagnostic, replacers[i].replace))
                continue;
            if (replacers[i].guesses_number)
                g_array_append_val(repair->guessed_sizes, diagnostic->expansion);
            else if (any_argument_contains(&diagnostic->arguments, "reqd_work_group_size"))
                g_array_append_val(repair->guessed_local_sizes, diagnostic->expansion);
            changed = true;
            break;
        }
    }
    return changed;
}

typedef struct {
    Repair *repair;
    bool in_sampler;
    bool changed;
} SamplerSearch;

static enum CXChildVisitResult fix_sampler(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                           CXClientData data)
{
    SamplerSearch *search = data;
    if (clang_isExpression(cursor.kind) && !search->in_sampler &&
        clang_getCanonicalType(clang_getCursorType(cursor)).kind == CXType_OCLSampler) {
        search->in_sampler = true;
        clang_visitChildren(cursor, fix_sampler, search);
        search->in_sampler = false;
        return CXChildVisit_Continue;
    }
    if (search->in_sampler && cursor.kind == CXCursor_DeclRefExpr) {
        Repair *repair = search->repair;
        PreludeEntry *entry = find_prelude_entry(
            repair, take_string(repair->unit->scratch, clang_getCursorSpelling(cursor)));
        if (entry && first_attempt(repair, "sampler", entry->name)) {
            entry->candidate_count = 0;
            add_macro(repair, entry, "the flags of a sampler", " 0");
            search->changed = true;
        }
    }
    return CXChildVisit_Recurse;
}

bool guess_samplers(Repair *repair)
{
    SamplerSearch search = {repair, false, false};
    if (repair->prelude_entries->len > 0)
        clang_visitChildren(clang_getTranslationUnitCursor(repair->unit->tree), fix_sampler,
                            &search);
    return search.changed;
}
