// Errors that the choice of another #if branch mends: an #error, and a name that only it defines.
#include "frontend/repair.h"

enum { MAX_DEFINITIONS_TRIED = 8 };

static bool avoid(Repair *repair, Mention mention)
{
    g_autoptr(GArray) clauses = clauses_for(mention, repair->arena);
    Chooser chooser = {repair_names(repair), repair->settings, repair->arena, false};
    for (int pass = 0; pass < 2; pass++, chooser.may_define_reserved = true) {
        // The innermost conditional first, and in it the first branch.
        for (unsigned end = clauses->len, first = end; end > 0; end = first) {
            for (bool opens = false; first > 0 && !opens;) {
                Mention at =
                    mention_at(repair->unit, g_array_index(clauses, Clause, --first).place);
                opens = g_str_has_prefix(token_text(at.tokens, at.index + 1), "if");
            }
            for (unsigned i = first; i < end; i++) {
                Clause opposite = g_array_index(clauses, Clause, i);
                opposite.wanted = !opposite.wanted;
                if (choose_macros(&chooser, &repair->choices, &opposite, 1))
                    return true;
            }
        }
    }
    return false;
}

// An #error, or the older way of stray text as all that `#ifndef NAME` holds.
static bool is_guard(Mention at)
{
    if (token_is(at.tokens, at.index, "error") && at.tokens.items[at.index].in_directive)
        return true;
    unsigned end = at.index;
    while (end < at.tokens.count && !at.tokens.items[end].in_directive &&
           !token_is_one_of(at.tokens, end, ";{("))
        end++;
    return token_is(at.tokens, at.index - 2, "ifndef") && token_is(at.tokens, end + 1, "endif");
}

bool satisfy_guards(Repair *repair, const GArray *diagnostics)
{
    unsigned chosen = repair->choices.macros->len;
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++) {
        Mention at = mention_at(repair->unit, diagnostic->expansion);
        if (at.file && is_guard(at))
            avoid(repair, at);
    }
    if (repair->choices.macros->len > chosen)
        return true;

    // What is left of them after a choice of ours is about that choice, not about the file.
    bool changed = false;
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++) {
        Mention at = mention_at(repair->unit, diagnostic->expansion);
        if (!at.file || !token_is(at.tokens, at.index - 1, "#") || !is_guard(at) ||
            is_users_fault(repair, diagnostic))
            continue;
        overwrite_tokens(at.file, at.tokens, at.index - 1, directive_end(at.tokens, at.index), "");
        assume(repair, "#error", diagnostic->error.range, "this #error is passed over");
        changed = true;
    }
    return changed;
}

static bool is_definition(Mention at)
{
    static const char *const before_a_use[] = {"return", "else", "case", "do", "sizeof", NULL};
    Tokens tokens = at.tokens;
    if (tokens.items[at.index].in_directive)
        return token_is(tokens, at.index - 1, "define");
    if (at.index == 0 || tokens.items[at.index - 1].in_directive)
        return false;
    if (token_is(tokens, at.index - 1, "}"))
        return token_is(tokens, at.index + 1, ";");
    if (token_is(tokens, at.index - 1, "*"))
        return token_is(tokens, at.index + 1, "=") && token_is_word(tokens, at.index - 2);
    return token_is_word(tokens, at.index - 1) && token_is_one_of(tokens, at.index + 1, "(;=[,)") &&
           !g_strv_contains(before_a_use, token_text(tokens, at.index - 1));
}

static bool keeps_compiled(Repair *repair, const Chooser *chooser, Place use)
{
    Mention at = mention_at(repair->unit, use);
    if (!at.file)
        return true;
    g_autoptr(GArray) clauses = clauses_for(at, repair->arena);
    for (unsigned i = 0; i < clauses->len; i++)
        if (!clause_holds(chooser->names, &repair->choices, &g_array_index(clauses, Clause, i)))
            return false;
    return true;
}

// A definition is no use if the code that needs it would then be left out.
static bool enable(Repair *repair, Mention definition, Place use)
{
    Choices *choices = &repair->choices;
    Chooser chooser = {repair_names(repair), repair->settings, repair->arena, false};
    g_autoptr(GArray) clauses = clauses_for(definition, repair->arena);
    unsigned macro_count = choices->macros->len;
    unsigned clause_count = choices->clauses->len;
    if (choose_macros(&chooser, choices, (const Clause *)clauses->data, clauses->len) &&
        keeps_compiled(repair, &chooser, use))
        return true;
    g_array_set_size(choices->macros, macro_count);
    g_array_set_size(choices->clauses, clause_count);
    return false;
}

bool enable_defining_branches(Repair *repair, const GArray *diagnostics)
{
    unsigned chosen = repair->choices.macros->len;
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++) {
        const char *name = missing_name(diagnostic, repair->unit->scratch);
        if (!name || !first_attempt(repair, "branch", name))
            continue;
        Place use = diagnostic->expansion;
        const GArray *mentions = mentions_of(repair_names(repair), name);
        for (unsigned i = 0, tried = 0; i < mentions->len && tried < MAX_DEFINITIONS_TRIED; i++) {
            Mention at = g_array_index(mentions, Mention, i);
            const Token *token = &at.tokens.items[at.index];
            if (!token->is_inactive || !is_definition(at) ||
                (at.file == use.file && token->begin > use.offset))
                continue;
            tried++;
            if (enable(repair, at, use))
                break;
        }
    }
    return repair->choices.macros->len > chosen;
}
