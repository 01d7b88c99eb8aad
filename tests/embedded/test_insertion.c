// The comment that an editor inserts must suppress its finding, and break nothing.
#include "quiet/insertion.h"
#include "quiet/suppress.h"
#include "source/sources.h"
#include "support/program.h"

#include <string.h>

static Report *lint(const char *path, const char *text)
{
    g_autoptr(Settings) settings = settings_new();
    Report *report = lint_text(path, text, strlen(text), settings);
    apply_suppressions(report, settings, NULL);
    return report;
}

// `text` has one finding, and `line` is what its line must become.
static void check_insertion(const char *path, const char *text, const char *line)
{
    g_autoptr(Report) before = lint(path, text);
    assert_int_equal(before->finding_count, 1);
    const Finding *finding = &before->findings[0];
    Replacement edit =
        suppression_edit(&before->files[0], finding->range, finding->rule, before->arena);
    assert_non_null(edit.text);

    g_autoptr(Sources) sources = sources_new(before->arena, path, text, strlen(text));
    g_autoptr(GString) edited = g_string_new(text);
    g_string_insert(edited,
                    (gssize)source_offset(sources->main, edit.range.line, edit.range.column),
                    edit.text);
    assert_contains(edited->str, line);
    g_autoptr(Report) after = lint(path, edited->str);
    assert_int_equal(after->finding_count, 0);
    assert_int_equal(after->program.kernel_count, 1);
    assert_true(after->program.kernels[0].analyzed);
}

#define HEAD "kernel void copy(global int *in, global int *out)"
#define BODY "{ out[get_global_id(0)] = in[get_global_id(0)]; }"
#define OFF "cllint-disable-line missing-const"

static void a_kernel_file_gets_a_valid_comment(void **state G_GNUC_UNUSED)
{
    check_insertion("k.cl", HEAD "\n" BODY, "out) // " OFF "\n");
    check_insertion("k.cl", HEAD "\r\n" BODY, "out) // " OFF "\r\n");
    check_insertion("k.cl", HEAD BODY, "} // " OFF);
    check_insertion("k.cl", HEAD " \\\n" BODY, "out) /* " OFF " */ \\\n");
    check_insertion("k.cl", HEAD " // why\n" BODY, "out) /* " OFF " */ // why\n");
    check_insertion("k.cl", HEAD " /* one\ntwo */" BODY, "out) /* " OFF " */ /* one\n");
    check_insertion("k.cl", HEAD " // cllint-disable-line unused-suppression -- why\n" BODY,
                    "// " OFF ", unused-suppression -- why\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kernel_file_gets_a_valid_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
