// A linted repository can neither run a program nor have a file written.
#include "support/program.h"

#include <glib/gstdio.h>
#include <stdbool.h>

static const char *const dangerous[] = {"-MF",
                                        "-MFwritten",
                                        "-MJ",
                                        "-MD",
                                        "-Wp,-MD,written",
                                        "-Wl,-o,written",
                                        "-Xclang",
                                        "-Xpreprocessor",
                                        "--config=flags",
                                        "@flags",
                                        "-o",
                                        "-save-temps",
                                        "-fplugin=plugin.so",
                                        "-fpass-plugin=plugin.so",
                                        "-fmodules",
                                        "-ftime-trace=written",
                                        "-mllvm",
                                        "-include-pch",
                                        "-ivfsoverlay",
                                        "--serialize-diagnostics",
                                        "--nvptx-arch-tool=tool",
                                        "-B."};

static unsigned count_entries(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    unsigned count = 0;
    while (g_dir_read_name(listing))
        count++;
    return count;
}

static void expect_refused(Outcome *result, const char *place, const char *option)
{
    g_autoptr(Outcome) outcome = result;
    g_autofree char *start = g_strdup_printf("cllint: %s'%s", place, option);
    assert_contains(outcome->err, start);
    assert_contains(outcome->err, "' is not an OpenCL build option\n");
    assert_string_equal(outcome->out, "");
    assert_int_equal(outcome->status, 2);
}

static void dangerous_options_are_refused_from_every_source(void **state G_GNUC_UNUSED)
{
    write_file("ini/a.cl", LACKS_CONST);
    write_file("txt/a.cl", LACKS_CONST);
    for (size_t i = 0; i < G_N_ELEMENTS(dangerous); i++) {
        const char *option = dangerous[i];
        g_autofree char *key = g_strdup_printf("options = -DA %s -load\n", option);
        g_autofree char *flags = g_strdup_printf("-DA\n%s\n--load\n", option);
        write_file("ini/.cllint.ini", key);
        write_file("txt/compile_flags.txt", flags);
        expect_refused(CLLINT("--", option, "written"), "", option);
        expect_refused(CLLINT("ini"), "ini/.cllint.ini:1: ", option);
        expect_refused(CLLINT("txt"), "txt/compile_flags.txt:2: ", option);
    }
    assert_int_equal(count_entries(".") + count_entries("ini") + count_entries("txt"), 6);
}

static void linting_writes_no_file(void **state G_GNUC_UNUSED)
{
    g_autofree char *here = g_get_current_dir();
    g_setenv("TMPDIR", here, true);
    write_file("flags", "-MD -MF written\n");
    write_file("a.cl", LACKS_CONST);
    write_file(".cllint.ini",
               "options = -I @flags -I -MD\noption-set =\noption-set = -include @flags\n");
    g_autoptr(Outcome) outcome = CLLINT("--no-guess");
    g_unsetenv("TMPDIR");
    assert_contains(outcome->out, "[missing-const]");
    assert_int_equal(count_entries("."), 3);
}

static void git(const char *arguments)
{
    g_autofree char *command = g_strconcat("git ", arguments, NULL);
    g_autofree char *warnings = NULL;
    int status = 0;
    assert_true(g_spawn_command_line_sync(command, NULL, &warnings, &status, NULL));
    assert_int_equal(status, 0);
}

static void a_search_leaves_out_what_git_ignores(void **state G_GNUC_UNUSED)
{
    git("init -q .");
    git("init -q nested");
    write_file(".gitignore", "build/\n*.gen.cl\n");
    write_file("nested/.gitignore", "x.cl\n");
    const char *const names[] = {"a.CL",        "build/b.cl",   "kept.gen.cl", "nested/x.cl",
                                 "nested/y.cl", "src/c.gen.cl", "src/d.ocl",   "src/é f.gen.cl"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        write_file(names[i], LACKS_CONST);
    git("add -f kept.gen.cl");
    expect(CLLINT(NULL),
           "a.CL:1:missing-const kept.gen.cl:1:missing-const nested/y.cl:1:missing-const "
           "src/d.ocl:1:missing-const ",
           1);
    expect(CLLINT("src"), "src/d.ocl:1:missing-const ", 1);
    expect(CLLINT("build", "src/c.gen.cl"),
           "build/b.cl:1:missing-const src/c.gen.cl:1:missing-const ", 1);
}

static void git_runs_no_program_that_the_repository_names(void **state G_GNUC_UNUSED)
{
    git("init -q .");
    write_file("a.cl", LACKS_CONST);
    write_file("b.cl", LACKS_CONST);
    write_file(".gitignore", "b.cl\n");
    git("add a.cl");
    git("config core.fsmonitor 'touch ran #'");
    expect(CLLINT(NULL), "a.cl:1:missing-const ", 1);
    assert_false(g_file_test("ran", G_FILE_TEST_EXISTS));

    // The trap does work on a plain git.
    git("ls-files --others --ignored --exclude-standard --exclude=none -- none");
    assert_int_equal(g_remove("ran"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(dangerous_options_are_refused_from_every_source),
        FOLDER_TEST(linting_writes_no_file),
        FOLDER_TEST(a_search_leaves_out_what_git_ignores),
        FOLDER_TEST(git_runs_no_program_that_the_repository_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
