// A rough lexer for text that Clang has not seen yet, or whose comments matter.
#pragma once

#include "source/string_syntax.h"

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum { LEXEME_WORD, LEXEME_STRING, LEXEME_COMMENT, LEXEME_SYMBOL } LexemeKind;

typedef struct {
    const char *text; // ends in a null byte
    size_t length;
    Dialect dialect;
    // The lexeme that was read last. A number is a word, and a symbol is one byte.
    LexemeKind kind;
    size_t begin, end;
    bool starts_line;
    bool in_directive;
} Lexer;

// False at the end of the text.
bool next_lexeme(Lexer *lexer);
bool next_code_lexeme(Lexer *lexer); // skips comments
bool lexeme_is(const Lexer *lexer, const char *text);
bool lexeme_starts_statement(const Lexer *lexer); // a branch or a loop

static inline bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_';
}

bool is_one_of(char byte, const char *bytes); // never for a null byte
size_t word_length(const char *text);
size_t continuation_length(const char *text); // of a backslash that ends its line, or else 0

// Whether a word is `kernel`, or is named like a macro that stands for it.
bool looks_like_kernel_keyword(const char *word, size_t length);
