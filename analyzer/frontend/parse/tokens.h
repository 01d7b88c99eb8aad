// A file's tokens before preprocessing, for what the syntax tree does not hold: code that has
// errors, and code that an #if leaves out.
#pragma once

#include "frontend/parse/unit.h"

#include <string.h>

typedef struct {
    const char *text;
    unsigned begin, end;
    bool is_word;
    bool is_inactive;
    bool in_directive;
    bool starts_directive;
} Token;

typedef struct {
    const Token *items;
    unsigned count;
} Tokens;

// Without comments; valid until the next parse.
Tokens tokens_of(Unit *unit, const SourceFile *file);

bool has_inactive_code(const Unit *unit, const SourceFile *file);

// The first token that ends after `offset`.
unsigned token_at(Tokens tokens, size_t offset);

// The '#' of the directive that `index` is in; outside one, `index`.
unsigned directive_start(Tokens tokens, unsigned index);

// The token after the last of the directive that `index` is in.
unsigned directive_end(Tokens tokens, unsigned index);

// The bracket that closes the one at `open`, or the count if none does.
unsigned closing_bracket(Tokens tokens, unsigned open);

// The bracket that is open at `index`, or the count if none is.
unsigned opening_bracket(Tokens tokens, unsigned index);

// The comma, semicolon or closing bracket that ends the expression at `index`.
unsigned expression_end(Tokens tokens, unsigned index);

// Blanks compiled tokens in the draft. `replacement` must fit into the first.
void overwrite_tokens(SourceFile *file, Tokens tokens, unsigned first, unsigned end,
                      const char *replacement);

// An index out of range, a wrapped -1 included, has no text.
static inline const char *token_text(Tokens tokens, unsigned index)
{
    return index < tokens.count ? tokens.items[index].text : "";
}

static inline bool token_is(Tokens tokens, unsigned index, const char *text)
{
    return strcmp(token_text(tokens, index), text) == 0;
}

static inline bool token_is_word(Tokens tokens, unsigned index)
{
    return index < tokens.count && tokens.items[index].is_word;
}

// `symbols` are tokens of one character each.
static inline bool token_is_one_of(Tokens tokens, unsigned index, const char *symbols)
{
    const char *text = token_text(tokens, index);
    return text[0] && !text[1] && strchr(symbols, text[0]);
}
