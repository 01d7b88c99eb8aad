#include "output/markdown_text.h"

#include "output/terminal.h"

#include <string.h>

enum { MAX_TEXT_BYTES = 500, SHORTEST_FENCE = 3 };

static char *shortened(const char *text)
{
    GString *shown = g_string_new(NULL);
    while (*text && shown->len < MAX_TEXT_BYTES) {
        if (*text == '\t') {
            g_string_append(shown, "    ");
            text++;
        } else {
            append_character(shown, &text);
        }
    }
    if (*text)
        g_string_append(shown, "...");
    return g_string_free(shown, false);
}

static size_t longest_backtick_run(const char *text)
{
    size_t longest = 0;
    for (; *text; text++)
        longest = MAX(longest, strspn(text, "`"));
    return longest;
}

// Whether GitHub would see a mention, an issue, an address or an emoji once past `at`. It looks for
// those after entities are decoded.
static bool starts_reference(const char *text, const char *at)
{
    return *at == '@' || (*at == '#' && g_ascii_isdigit(at[1])) ||
           (*at == ':' && (at[1] == '/' || g_ascii_isalpha(at[1]))) ||
           (*at == 'w' && at[1] == '.' && at > text && at[-1] == 'w');
}

void append_markdown_text(GString *out, const char *text)
{
    g_autofree char *shown = shortened(text);
    for (const char *at = shown; *at; at++) {
        bool is_inside_word =
            *at == '_' && at > shown && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (strchr("\\`*_[]<>&|~$", *at) && !is_inside_word)
            g_string_append_printf(out, "&#%d;", *at);
        else
            g_string_append_c(out, *at);
        if (starts_reference(shown, at))
            g_string_append(out, "<!-- -->");
    }
}

void append_code_span(GString *out, const char *text, bool is_in_table)
{
    g_autofree char *shown = shortened(text);
    g_autoptr(GString) code = g_string_new(shown);
    if (is_in_table)
        g_string_replace(code, "|", "\\|", 0);
    g_autofree char *fence = g_strnfill(longest_backtick_run(shown) + 1, '`');
    const char *gap = fence[1] ? " " : "";
    g_string_append_printf(out, "%s%s%s%s%s", fence, gap, code->str, gap, fence);
}

void append_code_line(GString *body, const char *prefix, const char *text)
{
    g_autofree char *shown = shortened(text);
    g_string_append_printf(body, "  %s%s\n", prefix, shown);
}

void append_code_block(GString *out, const char *language, const char *body)
{
    g_autofree char *fence = g_strnfill(MAX(longest_backtick_run(body) + 1, SHORTEST_FENCE), '`');
    g_string_append_printf(out, "  %s%s\n%s  %s\n", fence, language, body, fence);
}
