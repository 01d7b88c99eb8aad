// One explanation, as it comes out on the terminal and in the man page.
#include "support/program.h"

#include "output/passages.h"
#include "output/rule_docs.h"

static const Rule rule = {
    .name = "odd-one",
    .severity = SEVERITY_NOTE,
    .off_by_default = true,
    .summary = "Finds `a-b`",
    .explanation = "It's a well-known\nfault.\n"
                   "\n"
                   "    x = `a` - '\\n';\n"
                   "\n"
                   "    .y = 1;\n"
                   "\n"
                   "- one\n"
                   "  more\n"
                   "- two ×\n",
};

static void the_terminal_gets_reflowed_text(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_rule_explanation(text, &rule);
    assert_string_equal(text->str, "odd-one (note, off by default)\n"
                                   "Finds `a-b`\n\n"
                                   "It's a well-known fault.\n\n"
                                   "    x = `a` - '\\n';\n\n"
                                   "    .y = 1;\n\n"
                                   "- one more\n"
                                   "- two ×\n");
}

static void wrapping_keeps_code_whole(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_wrapped(text, "- ", "one two `a - b` extraordinarily so", 12);
    assert_string_equal(text->str, "- one two\n  `a - b`\n  extraordinarily\n  so\n");
}

static void the_man_page_gets_escaped_roff(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_rule_roff(text, &rule);
    assert_string_equal(text->str, ".SS odd\\-one (note, off by default)\n"
                                   "Finds \\fBa\\-b\\fR\n"
                                   ".PP\nIt\\(aqs a well-known fault.\n"
                                   ".PP\n.RS 4\n.EX\n"
                                   "x = `a` \\- \\(aq\\en\\(aq;\n\n\\&.y = 1;\n"
                                   ".EE\n.RE\n"
                                   ".IP \\(bu 2\none more\n"
                                   ".IP \\(bu 2\ntwo \\[u00D7]\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_terminal_gets_reflowed_text),
        cmocka_unit_test(wrapping_keeps_code_whole),
        cmocka_unit_test(the_man_page_gets_escaped_roff),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
