// Splits text into words, strings, comments and single symbols.
#include "source/lexer.h"

#include <glib.h>
#include <string.h>

bool is_one_of(char byte, const char *bytes)
{
    return byte && strchr(bytes, byte);
}

size_t word_length(const char *text)
{
    size_t length = 0;
    while (is_word_byte(text[length]))
        length++;
    return length;
}

size_t continuation_length(const char *text)
{
    if (*text != '\\')
        return 0;
    size_t length = 1 + strspn(text + 1, " \t");
    if (text[length] == '\r' && text[length + 1] == '\n')
        return length + 2;
    return text[length] == '\n' || text[length] == '\r' ? length + 1 : 0;
}

static size_t end_of_line(const Lexer *lexer, size_t at)
{
    const char *text = lexer->text;
    while (at < lexer->length && text[at] != '\n' && text[at] != '\r') {
        size_t continued = lexer->dialect <= DIALECT_C_FAMILY ? continuation_length(text + at) : 0;
        at += MAX(continued, 1);
    }
    return MIN(at, lexer->length);
}

static void skip_space(Lexer *lexer)
{
    size_t at = lexer->end;
    lexer->starts_line = at == 0 || (lexer->starts_line && lexer->kind == LEXEME_COMMENT);
    while (at < lexer->length) {
        size_t continued = continuation_length(lexer->text + at);
        if (!continued && !g_ascii_isspace(lexer->text[at]))
            break;
        lexer->starts_line |= lexer->text[at] == '\n' || lexer->text[at] == '\r';
        at += continued ? continued : 1;
    }
    lexer->begin = lexer->end = at;
}

// The end of the string that the lexeme's first `word` bytes lead up to, or 0.
static size_t end_of_string(const Lexer *lexer, size_t word)
{
    StringLiteral literal;
    char next = lexer->text[lexer->begin + word];
    bool may_start = next == '"' || next == '\'' ||
                     (lexer->dialect > DIALECT_C_FAMILY && is_one_of(next, "`#$@"));
    return may_start && find_string_literal(lexer->text, lexer->length, lexer->begin,
                                            lexer->dialect, &literal)
               ? literal.end
               : 0;
}

static size_t end_of_nested_comment(const Lexer *lexer)
{
    size_t at = lexer->begin + 2;
    for (size_t depth = 1; depth > 0 && at < lexer->length; at++) {
        bool opens = strncmp(lexer->text + at, "/*", 2) == 0;
        bool closes = strncmp(lexer->text + at, "*/", 2) == 0;
        depth = depth + opens - closes;
        at += opens || closes;
    }
    return at;
}

// 0 if none starts here.
static size_t end_of_comment(const Lexer *lexer)
{
    const char *start = lexer->text + lexer->begin;
    if (lexer->dialect == DIALECT_PYTHON)
        return *start == '#' ? lexer->begin + strcspn(start, "\r\n") : 0;
    if (lexer->dialect == DIALECT_NOTEBOOK)
        return strncmp(start, "# cllint-", strlen("# cllint-")) == 0
                   ? lexer->begin + strcspn(start, "\\\"\r\n")
                   : 0;
    if (start[0] != '/' || (start[1] != '/' && start[1] != '*'))
        return 0;
    if (start[1] == '/')
        return end_of_line(lexer, lexer->begin);
    if (lexer->dialect == DIALECT_RUST || lexer->dialect == DIALECT_KOTLIN)
        return end_of_nested_comment(lexer);
    const char *close = strstr(start + 2, "*/");
    return close ? (size_t)(close - lexer->text) + 2 : lexer->length;
}

bool next_lexeme(Lexer *lexer)
{
    skip_space(lexer);
    if (lexer->begin >= lexer->length)
        return false;
    const char *start = lexer->text + lexer->begin;
    if (lexer->starts_line)
        lexer->in_directive = *start == '#' && lexer->dialect <= DIALECT_C_FAMILY;
    size_t word = word_length(start);
    while (lexer->dialect == DIALECT_C_FAMILY && g_ascii_isdigit(*start) && start[word] == '\'' &&
           is_word_byte(start[word + 1]))
        word += 1 + word_length(start + word + 1);

    size_t comment = end_of_comment(lexer);
    size_t string = comment || g_ascii_isdigit(*start) ? 0 : end_of_string(lexer, word);
    if (comment || string) {
        lexer->kind = comment ? LEXEME_COMMENT : LEXEME_STRING;
        lexer->end = comment ? comment : string;
    } else {
        lexer->kind = word ? LEXEME_WORD : LEXEME_SYMBOL;
        lexer->end += MAX(word, 1);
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

bool lexeme_starts_statement(const Lexer *lexer)
{
    return lexeme_is(lexer, "if") || lexeme_is(lexer, "for") || lexeme_is(lexer, "while") ||
           lexeme_is(lexer, "switch");
}

bool looks_like_kernel_keyword(const char *word, size_t length)
{
    for (size_t i = 0; i + strlen("kernel") <= length; i++)
        if (g_ascii_strncasecmp(word + i, "kernel", strlen("kernel")) == 0)
            return true;
    return false;
}
