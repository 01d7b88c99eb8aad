// Tells the user's mistakes from what the host would supply, and from what our guesses broke.
#include "frontend/recover/name_categories.h"
#include "frontend/recover/repair.h"
#include "frontend/recover/slips.h"

static bool has_prelude_entry(const Repair *repair, GHashTable *words, EntryKind first,
                              EntryKind last)
{
    for (unsigned i = 0; i < repair->prelude_entries->len; i++) {
        const PreludeEntry *entry = repair->prelude_entries->pdata[i];
        if (entry->kind >= first && entry->kind <= last &&
            g_hash_table_contains(words, entry->name))
            return true;
    }
    return false;
}

// Whether a name that was missing at first has since come from a guessed file or branch.
static bool has_found_name(Repair *repair, GHashTable *words)
{
    const GArray *first = repair->first_diagnostics;
    for (const Diagnostic *earlier = first_of(first); earlier < end_of(first); earlier++) {
        const char *name = missing_name(earlier);
        if (name && g_hash_table_contains(words, name) &&
            g_hash_table_contains(repair_names(repair)->macros, name))
            return true;
    }
    return false;
}

// No value or type that the host could supply would mend these.
static bool is_beyond_values_and_types(const Diagnostic *diagnostic)
{
    switch (diagnostic->error.kind) {
    case DIAG_EXPECTED_SEMICOLON:
    case DIAG_EXPECTED_DECLARATION_END:
    case DIAG_EXPECTED_CLOSING_BRACE:
    case DIAG_EXPECTED_LIST_END:
    case DIAG_EXTRA_PARENTHESIS:
    case DIAG_EXTRA_TOKEN:
    case DIAG_ADDRESS_SPACE_IN_BLOCK:
    case DIAG_LOCAL_INITIALIZER:
        return true;
    default:
        return false;
    }
}

bool lacks_declarations(const Repair *repair)
{
    for (unsigned i = 0; i < repair->prelude_entries->len; i++)
        if (((const PreludeEntry *)repair->prelude_entries->pdata[i])->kind == ENTRY_SYNTAX)
            return true;
    return repair->lacks_include;
}

static bool was_there_before_guessing(const Repair *repair, const Diagnostic *diagnostic)
{
    if (!repair->first_diagnostics)
        return false;
    for (const Diagnostic *earlier = first_of(repair->first_diagnostics);
         earlier < end_of(repair->first_diagnostics); earlier++)
        if (earlier->written.file == diagnostic->written.file &&
            earlier->written.offset == diagnostic->written.offset &&
            strcmp(earlier->error.message, diagnostic->error.message) == 0)
            return true;
    return false;
}

// A member that a type of the user's or the language's lacks, and that nothing could rename or add.
static bool is_about_real_member(Repair *repair, const Diagnostic *diagnostic)
{
    if (!is_kind(diagnostic, DIAG_NO_SUCH_MEMBER) || lacks_declarations(repair) ||
        repair->choices.macros->len > 0)
        return false;
    for (unsigned i = 0; i < repair->prelude_entries->len; i++) {
        const PreludeEntry *entry = repair->prelude_entries->pdata[i];
        if (entry->kind == ENTRY_TYPE && any_argument_contains(&diagnostic->arguments, entry->name))
            return false;
    }
    Mention at = mention_at(repair->unit, diagnostic->spelling);
    const char *member = token_text(at.tokens, at.index);
    return token_is_word(at.tokens, at.index) && !is_in_capitals(member) &&
           mentions_of(repair_names(repair), member)->len <= 2 &&
           strcmp(unquoted(diagnostic->arguments.at[0], repair->arena), member) == 0;
}

// A variable that Clang misses only because it could not read the type in its declaration.
static bool has_unknown_type(Repair *repair, const Diagnostic *diagnostic)
{
    Names *names = repair_names(repair);
    Mention at = declaration_in_text(names, missing_name(diagnostic), diagnostic->expansion);
    const char *type = token_text(at.tokens, at.index - 1);
    return token_is_word(at.tokens, at.index - 1) && !is_type_name(names, type) &&
           !find_prelude_entry(repair, type);
}

// In the body of `#ifndef NAME`, `#define NAME ...`, which the host's own definition replaces.
static bool is_spelt_in_default(Repair *repair, const Diagnostic *diagnostic)
{
    Mention at = mention_at(repair->unit, diagnostic->spelling);
    if (!at.file || !at.tokens.items[at.index].in_directive)
        return false;
    at.index = directive_start(at.tokens, at.index);
    return token_is(at.tokens, at.index + 1, "define") &&
           token_is(at.tokens, at.index - 2, "ifndef") &&
           token_is(at.tokens, at.index - 1, token_text(at.tokens, at.index + 2));
}

bool is_users_fault(Repair *repair, const Diagnostic *diagnostic)
{
    if (diagnostic->is_certain)
        return true;
    if (!has_guessed(repair))
        return !repair->settings->may_guess || has_effort_left(repair);
    if ((repair->lacks_include && is_kind(diagnostic, DIAG_INCOMPLETE_TYPE)) ||
        is_spelt_in_default(repair, diagnostic))
        return false;
    if (missing_name(diagnostic)) {
        if (has_effort_left(repair) && correction_for(repair, diagnostic).word)
            return true;
        if (lacks_declarations(repair) || !has_effort_left(repair) ||
            has_unknown_type(repair, diagnostic))
            return false;
    }
    if (is_about_real_member(repair, diagnostic))
        return true;
    bool was_there = was_there_before_guessing(repair, diagnostic);
    bool is_syntax = is_beyond_values_and_types(diagnostic) && !lacks_declarations(repair) &&
                     has_effort_left(repair);
    if (!was_there && !is_syntax)
        return false;
    g_autoptr(GHashTable) words = words_around(repair_names(repair), diagnostic->expansion);
    if (is_syntax && diagnostic->spelling.file == diagnostic->expansion.file &&
        diagnostic->spelling.offset == diagnostic->expansion.offset)
        return !has_prelude_entry(repair, words, ENTRY_FUNCTION, ENTRY_SYNTAX);
    return was_there && !has_prelude_entry(repair, words, ENTRY_TYPE, ENTRY_CALL) &&
           !has_found_name(repair, words);
}
