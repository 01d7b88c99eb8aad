// The record of the macros that repair has chosen, and what the text says about a name.
#include "frontend/builds/conditions.h"

Choices choices_new(void)
{
    return (Choices){g_array_new(false, false, sizeof(Choice)),
                     g_array_new(false, false, sizeof(Goal))};
}

void choices_free(Choices *choices)
{
    g_array_unref(choices->macros);
    g_array_unref(choices->goals);
}

// A later choice refines an earlier one.
Choice *find_choice(const Choices *choices, const char *name)
{
    for (unsigned i = choices->macros->len; i-- > 0;)
        if (strcmp(g_array_index(choices->macros, Choice, i).name, name) == 0)
            return &g_array_index(choices->macros, Choice, i);
    return NULL;
}

bool is_used_in_code(Names *names, const char *name)
{
    const GArray *mentions = mentions_of(names, name);
    for (unsigned i = 0; i < mentions->len; i++) {
        Mention mention = g_array_index(mentions, Mention, i);
        if (!mention.tokens.items[mention.index].in_directive)
            return true;
        unsigned start = directive_start(mention.tokens, mention.index);
        if (token_is(mention.tokens, start + 1, "define") && mention.index > start + 2)
            return true;
    }
    return false;
}

bool looks_like_definition(Mention at)
{
    static const char *const before_a_use[] = {"return", "else", "case", "do", "sizeof", NULL};
    static const char *const before_a_type[] = {"const",   "global",   "__global",   "local",
                                                "__local", "constant", "__constant", NULL};
    Tokens tokens = at.tokens;
    if (tokens.items[at.index].in_directive)
        return token_is(tokens, at.index - 1, "define");
    if (at.index == 0 || tokens.items[at.index - 1].in_directive)
        return false;
    if (token_is(tokens, at.index - 1, "}"))
        return token_is(tokens, at.index + 1, ";");
    if (token_is(tokens, at.index - 1, "*"))
        return token_is_word(tokens, at.index - 2) &&
               (token_is(tokens, at.index + 1, "=") ||
                g_strv_contains(before_a_type, token_text(tokens, at.index - 3)));
    return token_is_word(tokens, at.index - 1) &&
           token_is_one_of(tokens, at.index + 1, "(;=[,)#") &&
           !g_strv_contains(before_a_use, token_text(tokens, at.index - 1));
}
