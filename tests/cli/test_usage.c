// The options that answer a question, and what bad usage is told.
#include "support/program.h"

#include "cllint/device.h"
#include "cllint/rule.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static void bad_usage_gets_one_line_and_status_2(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *words[4];
        const char *message;
    } cases[] = {
        {{"--frobnicate"}, "unknown option '--frobnicate' (--help shows them all)"},
        {{"-O2"}, "unknown option '-O2' (--help shows them all)"},
        {{"--\033[2J"}, "unknown option '--\\x1B[2J' (--help shows them all)"},
        {{"--arguments=no"}, "option '--arguments' takes no value"},
        {{"--format"}, "option '--format' needs a value"},
        {{"-D"}, "option '-D' needs a value"},
        {{"--format=xml"},
         "--format takes text, concise, json, sarif, github, gitlab, rdjson, markdown or html, not "
         "'xml'"},
        {{"--format", "-DX"},
         "--format takes text, concise, json, sarif, github, gitlab, rdjson, markdown or html, not "
         "'-DX'"},
        {{"--color", "red"}, "--color takes auto, always or never, not 'red'"},
        {{"--fail-on="}, "--fail-on takes note, warning, error or never, not ''"},
        {{"--enable", "uncoalesced,x"}, "unknown rule 'x' (--list-rules shows them all)"},
        {{"--disable=x"}, "unknown rule 'x' (--list-rules shows them all)"},
        {{"--explain", "x"}, "unknown rule 'x' (--list-rules shows them all)"},
        {{"--stdin-filename", "a.cl"}, "--stdin-filename needs '-' among the paths"},
        {{"--stdin-filename=", "-"}, "--stdin-filename needs a name"},
        {{"-cl-faster"}, "'-cl-faster' is not an OpenCL build option"},
        {{"--", "a.cl"}, "'a.cl' is not an OpenCL build option"},
        {{"--", "-I"}, "build option '-I' needs a value"},
        {{"--", "-D 'A"}, "cannot split '-D 'A' into words: check its quotes"},
        {{"--device=x"}, "unknown device 'x' (--list-devices shows them all)"},
        {{"--local-size=16x16"},
         "--local-size takes one to three sizes from 1 to 4294967295, as in 16,16, not '16x16'"},
        {{"--local-size=128,128"},
         "--local-size allows at most 8192 work-items in a group, and '128,128' has more"},
        {{"--global-size=1,0"},
         "--global-size takes one to three sizes from 1 to 4294967295, as in 16,16, not '1,0'"},
        {{"--assume=n"}, "--assume takes NAME=VALUE, as in width=1024, not 'n'"},
        {{"--assume="}, "--assume takes NAME=VALUE, as in width=1024, not ''"},
        {{"--assume=n=x"}, "--assume needs a 64-bit integer or a real number for 'n', not 'x'"},
        {{"--assume=n=0x10000000000000000"},
         "--assume needs a 64-bit integer or a real number for 'n', not '0x10000000000000000'"},
        {{"-j0"}, "--jobs takes a number from 1 to 1024, not '0'"},
        {{"-j", "x"}, "-j takes a number from 1 to 1024, not 'x'"},
        {{"--timeout=0"}, "--timeout takes a number of seconds above 0, not '0'"},
        {{"--memory-limit=2T"}, "--memory-limit takes a size such as 512M or 4G, not '2T'"},
        {{"--config=none.ini"}, "cannot read 'none.ini': No such file or directory"},
        {{"--show-config=none.cl"}, "cannot read 'none.cl': No such file or directory"},
        {{"missing.cl"}, "cannot read 'missing.cl': No such file or directory"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome = run_program((Streams){0}, cases[i].words);
        g_autofree char *line = g_strdup_printf("cllint: %s\n", cases[i].message);
        assert_string_equal(outcome->err, line);
        assert_string_equal(outcome->out, "");
        assert_int_equal(outcome->status, 2);
    }
}

static void help_goes_to_standard_output(void **state G_GNUC_UNUSED)
{
    g_autoptr(Outcome) help = CLLINT("--help");
    g_autoptr(Outcome) short_help = CLLINT("-h");
    assert_true(g_str_has_prefix(help->out, "Usage:\n  cllint "));
    assert_string_equal(short_help->out, help->out);
    assert_string_equal(help->err, "");
    assert_int_equal(help->status, 0);
}

static void version_is_one_line(void **state G_GNUC_UNUSED)
{
    g_autoptr(Outcome) outcome = CLLINT("--version");
    assert_true(g_regex_match_simple("^cllint \\d+\\.\\d+\\.\\d+\\n\\z", outcome->out, 0, 0));
    assert_int_equal(outcome->status, 0);
}

static void every_rule_is_listed_and_explained(void **state G_GNUC_UNUSED)
{
    g_autoptr(Outcome) list = CLLINT("--list-rules");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(list->out), "\n", -1);
    assert_int_equal(g_strv_length(lines), rule_count);
    for (size_t i = 0; i < rule_count; i++) {
        const Rule *rule = all_rules[i];
        assert_true(g_str_has_prefix(lines[i], rule->name));
        assert_non_null(strstr(lines[i], rule->summary));

        g_autoptr(Outcome) explanation = CLLINT("--explain", rule->name);
        g_autofree char *title = g_strconcat(rule->name, " (", severity_name(rule->severity), NULL);
        assert_true(g_str_has_prefix(explanation->out, title));
        assert_int_equal(explanation->status, 0);
    }
}

static void every_device_is_listed_and_can_be_chosen(void **state G_GNUC_UNUSED)
{
    g_autoptr(Outcome) list = CLLINT("--list-devices");
    for (size_t i = 0; i < device_count; i++) {
        assert_contains(list->out, all_devices[i].description);
        g_autoptr(Outcome) run = CLLINT("--format=json", "--device", all_devices[i].name);
        g_autofree char *field = g_strdup_printf("\"device\": \"%s\"", all_devices[i].name);
        assert_contains(run->out, field);
    }
}

static void a_full_disk_is_status_2(void **state G_GNUC_UNUSED)
{
    write_file("a.cl", "#error stop\n");
    Streams streams = {.output = open("/dev/full", O_WRONLY)};
    const char *const words[] = {"--version", "--format=text", "--format=json"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autoptr(Outcome) outcome = CLLINT_WITH(streams, words[i]);
        assert_string_equal(outcome->err,
                            "cllint: cannot write the output: No space left on device\n");
        assert_int_equal(outcome->status, 2);
    }
    close(streams.output);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(bad_usage_gets_one_line_and_status_2),
        FOLDER_TEST(help_goes_to_standard_output),
        FOLDER_TEST(version_is_one_line),
        FOLDER_TEST(every_rule_is_listed_and_explained),
        FOLDER_TEST(every_device_is_listed_and_can_be_chosen),
        FOLDER_TEST(a_full_disk_is_status_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
