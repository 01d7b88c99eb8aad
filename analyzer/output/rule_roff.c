// Rule documentation for the man page, in the macros of man(7).
#include "output/rule_docs.h"

#include "output/passages.h"

// Null for a character that roff prints as it is.
static const char *escape(char character, bool is_code)
{
    switch (character) {
    case '\\':
        return "\\e";
    case '-':
        return is_code ? "\\-" : NULL;
    case '\'':
        return "\\(aq";
    case '^':
        return "\\(ha";
    case '~':
        return "\\(ti";
    default:
        return NULL;
    }
}

static void append_lines(GString *out, const char *text, bool is_example)
{
    bool is_code = is_example;
    for (const char *next = text; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        const char *escaped = escape(*next, is_code);
        if (*next == '.' && (next == text || next[-1] == '\n')) {
            g_string_append(out, "\\&."); // a leading dot would start a request
        } else if (*next == '`' && !is_example) {
            is_code = !is_code;
            g_string_append(out, is_code ? "\\fB" : "\\fR");
        } else if (escaped) {
            g_string_append(out, escaped);
        } else if (character > G_MAXINT8) {
            g_string_append_printf(out, "\\[u%04X]", character);
        } else {
            g_string_append_c(out, *next);
        }
    }
    g_string_append_c(out, '\n');
}

void append_rule_roff(GString *out, const Rule *rule)
{
    static const char *const openings[] = {[PASSAGE_PARAGRAPH] = ".PP\n",
                                           [PASSAGE_ITEM] = ".IP \\(bu 2\n",
                                           [PASSAGE_EXAMPLE] = ".PP\n.RS 4\n.EX\n"};
    g_autofree char *title = g_strdup_printf("%s (%s%s)", rule->name, severity_name(rule->severity),
                                             rule_default_remark(rule));
    g_string_append(out, ".SS ");
    append_lines(out, title, true);
    append_lines(out, rule->summary, false);

    g_autoptr(GArray) passages = split_passages(rule->explanation);
    for (unsigned i = 0; i < passages->len; i++) {
        const Passage *passage = &g_array_index(passages, Passage, i);
        g_string_append(out, openings[passage->kind]);
        append_lines(out, passage->text->str, passage->kind == PASSAGE_EXAMPLE);
        if (passage->kind == PASSAGE_EXAMPLE)
            g_string_append(out, ".EE\n.RE\n");
    }
}
