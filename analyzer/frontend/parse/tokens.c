// Gives each file of a parse its tokens, and finds the way among them.
#include "frontend/parse/tokens.h"

#include "frontend/parse/tokenizer.h"

static GArray *skipped_ranges(const Unit *unit, const SourceFile *file)
{
    CXSourceRangeList *skipped =
        clang_getSkippedRanges(unit->tree, clang_getFile(unit->tree, file->name));
    GArray *ranges = g_array_new(false, false, sizeof(SkippedRange));
    for (unsigned i = 0; i < skipped->count; i++) {
        SkippedRange range = {0};
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[i]), NULL, NULL, NULL,
                              &range.begin);
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[i]), NULL, NULL, NULL, &range.end);
        g_array_append_val(ranges, range);
    }
    clang_disposeSourceRangeList(skipped);
    return ranges;
}

Tokens tokens_of(Unit *unit, const SourceFile *file)
{
    static const Token none = {.text = ""};
    if (!g_hash_table_contains(unit->included, file))
        return (Tokens){&none, 0};
    TokenizedText *text = g_hash_table_lookup(unit->tokens, file);
    if (!text) {
        g_autoptr(GArray) skipped = skipped_ranges(unit, file);
        text = (file == unit->sources->main ? tokenize : tokenize_header)(source_current_text(file),
                                                                          file->length, skipped);
        g_hash_table_insert(unit->tokens, (void *)file, text);
    }
    return (Tokens){(Token *)text->tokens->data, text->tokens->len};
}

bool has_inactive_code(const Unit *unit, const SourceFile *file)
{
    g_autoptr(GArray) skipped =
        g_hash_table_contains(unit->included, file) ? skipped_ranges(unit, file) : NULL;
    return skipped && skipped->len > 0;
}

unsigned token_at(Tokens tokens, size_t offset)
{
    unsigned low = 0;
    unsigned high = tokens.count;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (tokens.items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

unsigned directive_start(Tokens tokens, unsigned index)
{
    while (tokens.items[index].in_directive && !tokens.items[index].starts_directive)
        index--;
    return index;
}

unsigned directive_end(Tokens tokens, unsigned index)
{
    do
        index++;
    while (index < tokens.count && tokens.items[index].in_directive &&
           !tokens.items[index].starts_directive);
    return index;
}

unsigned closing_bracket(Tokens tokens, unsigned open)
{
    int depth = 0;
    for (unsigned i = open; i < tokens.count; i++) {
        char first = tokens.items[i].text[0];
        depth += (first == '(' || first == '[' || first == '{') -
                 (first == ')' || first == ']' || first == '}');
        if (depth <= 0)
            return i;
    }
    return tokens.count;
}

unsigned opening_bracket(Tokens tokens, unsigned index)
{
    for (int depth = 0; index-- > 0;) {
        char first = tokens.items[index].text[0];
        depth += (first == ')' || first == ']' || first == '}') -
                 (first == '(' || first == '[' || first == '{');
        if (depth < 0)
            return index;
    }
    return tokens.count;
}

unsigned expression_end(Tokens tokens, unsigned index)
{
    unsigned limit = index < tokens.count && tokens.items[index].in_directive
                         ? directive_end(tokens, index)
                         : tokens.count;
    for (; index < limit && !token_is_one_of(tokens, index, ",;)]}"); index++)
        if (token_is_one_of(tokens, index, "([{"))
            index = closing_bracket(tokens, index);
    return MIN(index, limit);
}

void overwrite_tokens(SourceFile *file, Tokens tokens, unsigned first, unsigned end,
                      const char *replacement)
{
    for (unsigned i = first; i < end && i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        if (token->in_directive == tokens.items[first].in_directive && !token->is_inactive)
            source_overwrite(file, token->begin, token->end, i == first ? replacement : "");
    }
}
