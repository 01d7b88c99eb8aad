// -fdiagnostics-parseable-fixits.
#include "support/program.h"

#include <string.h>

static const char flag[] = "-fdiagnostics-parseable-fixits";

static void each_edit_follows_its_finding(void **state G_GNUC_UNUSED)
{
    write_file("a.cl", LACKS_CONST);
    g_autoptr(Outcome) text = CLLINT(flag);
    assert_contains(text->out, "^~\nfix-it:\"a.cl\":{1:25-1:25}:\"const \"\n");
    g_autoptr(Outcome) concise = CLLINT(flag, "--format=concise");
    assert_contains(concise->out, "[missing-const]\nfix-it:\"a.cl\":{1:25-1:25}:\"const \"\n");
    g_autoptr(Outcome) plain = CLLINT("a.cl");
    assert_null(strstr(plain->out, "fix-it"));
}

static void a_path_is_escaped_as_clang_does(void **state G_GNUC_UNUSED)
{
    write_file("\"\xC3\xA9\\.cl", LACKS_CONST);
    g_autoptr(Outcome) outcome = CLLINT(flag);
    assert_contains(outcome->out, "\nfix-it:\"\\\"\\303\\251\\\\.cl\":{");
}

static void an_unsafe_fix_is_left_out(void **state G_GNUC_UNUSED)
{
    write_file("a.cl", "kernel void k(global const int *in, global int *out)\n{ "
                       "out[get_global_id(0)] = in[0]; }\n");
    g_autoptr(Outcome) diff = CLLINT("--enable=could-be-constant", "--diff", "--unsafe-fixes");
    assert_contains(diff->out, "constant");
    g_autoptr(Outcome) outcome = CLLINT("--enable=could-be-constant", flag);
    assert_null(strstr(outcome->out, "fix-it"));
}

static void other_formats_refuse_it(void **state G_GNUC_UNUSED)
{
    expect_refusal(CLLINT(flag, "--format=json"),
                   "cllint: -fdiagnostics-parseable-fixits needs the text or concise format\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(each_edit_follows_its_finding),
        FOLDER_TEST(a_path_is_escaped_as_clang_does),
        FOLDER_TEST(an_unsafe_fix_is_left_out),
        FOLDER_TEST(other_formats_refuse_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
