#include "frontend/ruins.h"

char closer_of(char open)
{
    return (char)(open == '(' ? ')' : open == '[' ? ']' : '}');
}

// Steps `*at` from a bracket to its partner. Else it is left on the innermost one that lacks one.
static bool skip_brackets(Tokens tokens, unsigned *at, unsigned end)
{
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(unsigned));
    g_array_append_val(open, *at);
    for (unsigned i = *at + 1; i < end; i++) {
        if (token_is_one_of(tokens, i, "([{")) {
            g_array_append_val(open, i);
        } else if (token_is_one_of(tokens, i, ")]}")) {
            char wanted =
                closer_of(*token_text(tokens, g_array_index(open, unsigned, open->len - 1)));
            if (wanted != *token_text(tokens, i)) {
                // No parenthesis is meant to close a block.
                if (wanted == '}')
                    g_array_append_val(open, i);
                break;
            }
            if (g_array_set_size(open, open->len - 1)->len == 0) {
                *at = i;
                return true;
            }
        }
    }
    *at = g_array_index(open, unsigned, open->len - 1);
    return false;
}

bool is_well_nested(Tokens tokens)
{
    for (unsigned i = 0; i < tokens.count; i++)
        if (token_is_one_of(tokens, i, ")]}") ||
            (token_is_one_of(tokens, i, "([{") && !skip_brackets(tokens, &i, tokens.count)))
            return false;
    return true;
}

// After the brace that, by its indentation, is meant to end the declaration at `first`.
static unsigned end_by_layout(const Stretch *stretch, unsigned first, unsigned from)
{
    Stream stream = stretch->stream;
    unsigned column = token_range(stream, first).column;
    for (unsigned i = from; i < stretch->end; i++) {
        if (token_is(stream.tokens, i, "}") && starts_line(stream, i) &&
            token_range(stream, i).column <= column) {
            while (!starts_line(stream, ++i))
                continue;
            return MIN(i, stretch->end);
        }
    }
    return stretch->end;
}

static bool is_macro(const Stretch *stretch, unsigned index)
{
    return looks_like_macro(stretch->stream.tokens, index) ||
           g_hash_table_contains(repair_names(stretch->repair)->macros,
                                 token_text(stretch->stream.tokens, index));
}

static bool ends_declaration(const Stretch *stretch, unsigned first, unsigned from, unsigned to)
{
    Tokens tokens = stretch->stream.tokens;
    return token_is(tokens, to, ";") ||
           (token_is(tokens, from, "{") && token_is(tokens, from - 1, ")")) ||
           (from == first + 1 && token_is(tokens, from, "(") &&
            starts_line(stretch->stream, to + 1) && !token_is(tokens, to + 1, "{") &&
            is_macro(stretch, first));
}

bool find_ruin(const Stretch *stretch, Ruin *ruin)
{
    Tokens tokens = stretch->stream.tokens;
    unsigned begin = stretch->head ? stretch->head->first : 0;
    unsigned first = begin;
    for (unsigned i = begin; i < stretch->end; i++) {
        unsigned from = i;
        if (token_is_one_of(tokens, i, "([{") && !skip_brackets(tokens, &i, stretch->end)) {
            *ruin = (Ruin){first, end_by_layout(stretch, first, i), i};
            return !stretch->is_well_nested;
        }
        if (i == from && token_is_one_of(tokens, i, ")]}")) {
            // What precedes it is the rest of a body that was closed too early, or nothing.
            bool stands_alone = i == first && token_is(tokens, i - 1, "}") &&
                                token_range(stretch->stream, i - 1).column <=
                                    token_range(stretch->stream, begin).column;
            *ruin = (Ruin){stands_alone ? i : stretch->head ? begin : first, i + 1, i};
            return !stretch->is_well_nested;
        }
        if (ends_declaration(stretch, first, from, i))
            first = i + 1;
    }
    *ruin = (Ruin){first, stretch->end, stretch->end};
    return first < stretch->end && !looks_like_macro(tokens, first);
}
