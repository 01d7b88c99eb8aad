// A comment goes after the code of its line. It is a line comment only where nothing follows.
#include "quiet/insertion.h"

#include "source/lexemes.h"
#include "source/sources.h"

#include <string.h>

#define DIRECTIVE "cllint-disable-line"

typedef struct {
    size_t offset;
    const char *before, *after; // what surrounds the rule's name; null if there is no place
} Insertion;

static Insertion into_directive(const Lexer *comment)
{
    g_autoptr(GRegex) directive =
        g_regex_new("^/[/*][ \t]*" DIRECTIVE "[ \t]+(?=[a-z])", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (!g_regex_match_full(directive, comment->text + comment->begin,
                            (gssize)(comment->end - comment->begin), 0, 0, &match, NULL))
        return (Insertion){0};
    g_match_info_fetch_pos(match, 0, NULL, &end);
    return (Insertion){comment->begin + (size_t)end, "", ", "};
}

static Insertion beside_lexeme(const Lexer *lexer, size_t line_end)
{
    bool runs_on =
        lexer->end > line_end || (lexer->kind == LEXEME_WORD && lexer->text[lexer->end] == '\\');
    if (runs_on || lexer->kind == LEXEME_COMMENT)
        return (Insertion){lexer->begin, "/* " DIRECTIVE " ", " */ "};
    if (lexer->end + strspn(lexer->text + lexer->end, " \t") >= line_end)
        return (Insertion){lexer->end, " // " DIRECTIVE " ", ""};
    return (Insertion){lexer->end, " /* " DIRECTIVE " ", " */"};
}

static Insertion place_in_code(const SourceFile *file, unsigned line)
{
    size_t begin = source_offset(file, line, 1);
    size_t end = begin + strcspn(file->text + begin, "\r\n");
    Insertion place = {0};
    Lexer lexer = {.text = file->text, .length = file->length};
    while (next_lexeme(&lexer) && lexer.begin < end) {
        if (lexer.end <= begin || (lexer.begin < begin && lexer.end > end))
            continue;
        if (lexer.begin < begin) {
            place = (Insertion){lexer.end, " /* " DIRECTIVE " ", " */"};
            continue;
        }
        Insertion joined = lexer.kind == LEXEME_COMMENT ? into_directive(&lexer) : (Insertion){0};
        if (joined.before)
            return joined;
        place = beside_lexeme(&lexer, end);
    }
    return place;
}

Replacement suppression_edit(const FileText *file, Range finding, const char *rule, Arena *arena)
{
    g_autoptr(Sources) sources = sources_new(arena, file->path, file->text, file->length);
    Insertion place = place_in_code(sources->main, finding.line);
    if (!place.before)
        return (Replacement){0};
    return (Replacement){source_range(sources->main, place.offset, place.offset),
                         arena_printf(arena, "%s%s%s", place.before, rule, place.after)};
}
