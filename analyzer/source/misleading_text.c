// Finds swallowed lines, and the characters that word processors and web pages put into code.
#include "source/misleading_text.h"

#include "source/lexer.h"

#include <string.h>

static const char no_break_space[] = "\xC2\xA0";

static const struct {
    const char *bytes;
    const char *message;
} lookalikes[] = {
    {"\u201C", "curly quote (U+201C) in code; write a straight \""},
    {"\u201D", "curly quote (U+201D) in code; write a straight \""},
    {"\u2018", "curly quote (U+2018) in code; write a straight '"},
    {"\u2019", "curly quote (U+2019) in code; write a straight '"},
    {"\u2013", "dash (U+2013) in code; write a plain -"},
    {"\u2014", "dash (U+2014) in code; write a plain -"},
    {"\u2212", "minus sign (U+2212) in code; write a plain -"},
    {"\u200B", "zero-width space (U+200B) in code; delete it"},
    {"\uFF1B", "full-width semicolon (U+FF1B) in code; write a plain ;"},
    {"\uFF0C", "full-width comma (U+FF0C) in code; write a plain ,"},
    {"\x93", "curly quote (Windows-1252) in code; write a straight \""},
    {"\x91", "curly quote (Windows-1252) in code; write a straight '"},
    {"\xA0", "no-break space (Latin-1) in code; write a plain space"},
};

bool find_lookalike(const SourceFile *file, size_t offset, CompileError *error)
{
    size_t start = source_offset(file, source_range(file, offset, offset).line, 1);
    Lexer lexer = {.text = file->text + start, .length = strcspn(file->text + start, "\r\n")};
    while (next_code_lexeme(&lexer)) {
        const char *text = lexer.text + lexer.begin;
        if (!(*text & 0x80))
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(lookalikes); i++) {
            if (g_str_has_prefix(text, lookalikes[i].bytes)) {
                size_t begin = start + lexer.begin;
                *error = (CompileError){
                    .kind = DIAG_LOOKALIKE_CHARACTER,
                    .message = lookalikes[i].message,
                    .range = source_range(file, begin, begin + strlen(lookalikes[i].bytes))};
                return true;
            }
        }
        if (g_unichar_validate(g_utf8_get_char_validated(text, -1)))
            lexer.end = (size_t)(g_utf8_next_char(text) - lexer.text);
    }
    return false;
}

static void check_comment(const SourceFile *file, const Lexer *comment, GArray *errors)
{
    const char *text = file->text + comment->begin;
    // One `//` before a macro's definition comments out all its lines, on purpose.
    if (text[1] != '/' || text[strspn(text, "/ \t")] == '#')
        return;
    for (size_t at = comment->begin; at < comment->end;) {
        size_t line_end = at + strcspn(file->text + at, "\r\n");
        at = line_end + MAX(strspn(file->text + line_end, " \t\r\n"), 1);
        if (at >= comment->end || g_str_has_prefix(file->text + at, "//") || file->text[at] == '\\')
            continue;
        while (line_end > comment->begin && file->text[line_end] != '\\')
            line_end--;
        CompileError error = {
            .kind = DIAG_CONTINUED_COMMENT,
            .message = "comment ends in a backslash, so the next line is part of the comment",
            .range = source_range(file, line_end, line_end + 1)};
        g_array_append_val(errors, error);
        return;
    }
}

// Searching the bytes is far quicker than lexing them, and clears nearly every header.
static bool may_mislead(const SourceFile *file)
{
    if (strlen(file->text) < file->length || strstr(file->text, no_break_space))
        return true;
    for (const char *at = file->text; (at = strstr(at, "//"));) {
        for (; *(at += strcspn(at, "\\\r\n")) == '\\'; at++)
            if (continuation_length(at) > 0)
                return true;
    }
    return false;
}

void find_misleading_text(const SourceFile *file, GArray *errors)
{
    if (!may_mislead(file))
        return;
    Lexer lexer = {.text = file->text, .length = file->length};
    bool found_space = false;
    while (next_lexeme(&lexer)) {
        if (lexer.kind == LEXEME_COMMENT) {
            check_comment(file, &lexer, errors);
        } else if (!found_space && lexer.kind == LEXEME_SYMBOL &&
                   g_str_has_prefix(file->text + lexer.begin, no_break_space)) {
            CompileError error = {
                .kind = DIAG_NO_BREAK_SPACE,
                .message = "no-break space (U+00A0) in code, which not every driver accepts",
                .range = source_range(file, lexer.begin, lexer.begin + strlen(no_break_space))};
            g_array_append_val(errors, error);
            found_space = true;
        }
    }
}
