// How fixes are merged, shown and written.
#include "cllint/fix.h"
#include "cllint/lint.h"
#include "support/program.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FIXED(name)                                                 \
    "kernel void " name "(global const int *in, global int *out)\n" \
    "{ out[get_global_id(0)] = in[get_global_id(0)]; }\n"

static Report *lint_with_fixes(const char *path)
{
    g_autoptr(Settings) settings = settings_new();
    settings->wants_fixes = true;
    return lint_file(path, settings, NULL);
}

static void add_file(FixSet *set, const char *path)
{
    g_autoptr(Report) report = lint_with_fixes(path);
    assert_true(report->finding_count > 0);
    for (size_t i = 0; i < report->finding_count; i++)
        assert_true(fix_set_add(set, &report->findings[i]));
}

static void assert_file(const char *path, const char *expected)
{
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_string_equal(text, expected);
}

static void writing_keeps_mode_and_links(void **state G_GNUC_UNUSED)
{
    write_file("real/k.cl", LACKS_CONST);
    assert_int_equal(chmod("real/k.cl", 0766), 0);
    assert_int_equal(symlink("real/k.cl", "link.cl"), 0);
    g_autoptr(FixSet) set = fix_set_new(false);
    add_file(set, "link.cl");
    assert_true(fix_set_write(set, NULL));

    assert_file("real/k.cl", FIXED("copy"));
    assert_true(g_file_test("link.cl", G_FILE_TEST_IS_SYMLINK));
    struct stat file;
    assert_int_equal(stat("real/k.cl", &file), 0);
    assert_int_equal(file.st_mode & 0777, 0766);
}

static void a_shared_header_is_edited_once(void **state G_GNUC_UNUSED)
{
    write_file("shared.h", LACKS_CONST);
    write_file("a.cl", "#include \"shared.h\"\n");
    write_file("below/b.cl", "#include \"../shared.h\"\n");
    g_autoptr(FixSet) set = fix_set_new(false);
    add_file(set, "a.cl");
    add_file(set, "below/b.cl");
    assert_int_equal(fix_set_file_count(set), 1);
    assert_true(fix_set_write(set, NULL));
    assert_file("shared.h", FIXED("copy"));
}

static void assert_refused(const FixSet *set)
{
    g_autoptr(GError) error = NULL;
    assert_false(fix_set_write(set, &error));
    assert_string_equal(error->message, "cannot fix 'k.cl': it has changed since it was linted");
}

static void nothing_is_written_if_a_file_has_changed(void **state G_GNUC_UNUSED)
{
    write_file("a.cl", LACKS_CONST);
    write_file("k.cl", LACKS_CONST);
    g_autoptr(FixSet) set = fix_set_new(false);
    add_file(set, "a.cl");
    add_file(set, "k.cl");
    write_file("k.cl", LACKS_CONST "// more\n");
    assert_refused(set);
    assert_file("a.cl", LACKS_CONST);
    assert_file("k.cl", LACKS_CONST "// more\n");
}

static void a_change_before_the_fix_arrives_is_noticed(void **state G_GNUC_UNUSED)
{
    write_file("k.cl", LACKS_CONST);
    g_autoptr(Report) report = lint_with_fixes("k.cl");
    write_file("k.cl", "// more\n" LACKS_CONST);
    g_autoptr(FixSet) set = fix_set_new(false);
    assert_true(fix_set_add(set, &report->findings[0]));
    assert_refused(set);
}

static bool add_edit(FixSet *set, unsigned column, unsigned end_column, bool is_safe)
{
    Edit edit = {.range = {"k.cl", 1, column, 1, end_column}, .text = "-", .source_line = "abcdef"};
    return fix_set_add(set, &(Finding){.fix = &(Fix){"", is_safe, &edit, 1}});
}

static void overlapping_and_unsafe_fixes_are_left_out(void **state G_GNUC_UNUSED)
{
    g_autoptr(FixSet) set = fix_set_new(false);
    fix_set_use_text(set, "k.cl", "abcdef", 6);
    assert_true(add_edit(set, 2, 4, true));
    assert_false(add_edit(set, 3, 5, true));
    assert_false(add_edit(set, 3, 3, true));
    assert_false(add_edit(set, 6, 7, false));
    assert_true(add_edit(set, 2, 2, true));
    g_autoptr(GString) text = fix_set_fixed_text(set, "k.cl", NULL);
    assert_string_equal(text->str, "a--def");
}

#define AWKWARD(kernel) \
    "\xEF\xBB\xBF" kernel("a") kernel("b") "\r\n\r\n\n\n\n\n\n// \xE9\r" kernel("c") "// no end"

static void git_applies_the_diff(void **state G_GNUC_UNUSED)
{
    const char *const names[] = {"two words.cl", "sub/\"quoted\".cl"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        write_file(names[i], AWKWARD(LACKS_CONST_IN));
        g_autoptr(FixSet) set = fix_set_new(false);
        add_file(set, names[i]);
        g_autoptr(GString) diff = g_string_new(NULL);
        assert_true(fix_set_diff(set, diff, NULL));
        assert_file(names[i], AWKWARD(LACKS_CONST_IN));

        write_file("fixes.diff", diff->str);
        int status = -1;
        assert_true(g_spawn_command_line_sync("git apply fixes.diff", NULL, NULL, &status, NULL));
        assert_int_equal(status, 0);
        assert_file(names[i], AWKWARD(FIXED));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(writing_keeps_mode_and_links),
        FOLDER_TEST(a_shared_header_is_edited_once),
        FOLDER_TEST(nothing_is_written_if_a_file_has_changed),
        FOLDER_TEST(a_change_before_the_fix_arrives_is_noticed),
        FOLDER_TEST(overlapping_and_unsafe_fixes_are_left_out),
        FOLDER_TEST(git_applies_the_diff),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
