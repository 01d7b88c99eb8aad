// Splits text into words, strings, comments and single symbols.
#include "source/lexemes.h"

#include <glib.h>
#include <string.h>

// The length of the line continuation at `text`, or 0.
static size_t continuation(const char *text)
{
    if (*text != '\\')
        return 0;
    size_t length = 1 + strspn(text + 1, " \t");
    if (text[length] == '\r' && text[length + 1] == '\n')
        return length + 2;
    return text[length] == '\n' || text[length] == '\r' ? length + 1 : 0;
}

// Where `closer` or the line ends what began before `at`.
static size_t end_on_line(const Lexer *lexer, size_t at, char closer)
{
    const char *text = lexer->text;
    while (at < lexer->length && text[at] != '\n' && text[at] != '\r') {
        if (closer && text[at] == closer)
            return at + 1;
        size_t continued = continuation(text + at);
        at += continued ? continued : 1U + (closer && text[at] == '\\');
    }
    return MIN(at, lexer->length);
}

static void skip_space(Lexer *lexer)
{
    size_t at = lexer->end;
    lexer->starts_line = at == 0 || (lexer->starts_line && lexer->kind == LEXEME_COMMENT);
    while (at < lexer->length) {
        size_t continued = continuation(lexer->text + at);
        if (!continued && !g_ascii_isspace(lexer->text[at]))
            break;
        lexer->starts_line |= lexer->text[at] == '\n' || lexer->text[at] == '\r';
        at += continued ? continued : 1;
    }
    lexer->begin = lexer->end = at;
}

bool next_lexeme(Lexer *lexer)
{
    skip_space(lexer);
    if (lexer->begin >= lexer->length)
        return false;
    const char *start = lexer->text + lexer->begin;
    if (lexer->starts_line)
        lexer->in_directive = *start == '#';
    if (start[0] == '/' && start[1] == '/') {
        lexer->kind = LEXEME_COMMENT;
        lexer->end = end_on_line(lexer, lexer->begin, 0);
    } else if (start[0] == '/' && start[1] == '*') {
        const char *close = strstr(start + 2, "*/");
        lexer->kind = LEXEME_COMMENT;
        lexer->end = close ? (size_t)(close - lexer->text) + 2 : lexer->length;
    } else if (*start == '"' || *start == '\'') {
        lexer->kind = LEXEME_STRING;
        lexer->end = end_on_line(lexer, lexer->begin + 1, *start);
    } else {
        while (g_ascii_isalnum(lexer->text[lexer->end]) || lexer->text[lexer->end] == '_')
            lexer->end++;
        lexer->kind = lexer->end > lexer->begin ? LEXEME_WORD : LEXEME_SYMBOL;
        lexer->end += lexer->kind == LEXEME_SYMBOL;
    }
    return true;
}

bool next_code_lexeme(Lexer *lexer)
{
    while (next_lexeme(lexer))
        if (lexer->kind != LEXEME_COMMENT)
            return true;
    return false;
}

bool lexeme_is(const Lexer *lexer, const char *text)
{
    size_t length = lexer->end - lexer->begin;
    return strlen(text) == length && memcmp(lexer->text + lexer->begin, text, length) == 0;
}

bool looks_like_kernel_keyword(const char *word, size_t length)
{
    for (size_t i = 0; i + strlen("kernel") <= length; i++)
        if (g_ascii_strncasecmp(word + i, "kernel", strlen("kernel")) == 0)
            return true;
    return false;
}
