// Repairs that need more than one file, and the encodings and characters of ordinary files.
#include "cllint/lint.h"
#include "support/shell.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define SPREAD "kernel void spread(global int *out)\n{\n    out[get_global_id(0) * WORDS] = 1;\n}\n"

static Report *lint_with(const char *path, const Settings *settings)
{
    Report *report = lint_file(path, settings, NULL);
    assert_non_null(report);
    return report;
}

static Report *lint(const char *path, const char *text)
{
    write_file(path, text);
    g_autoptr(Settings) settings = settings_new();
    return lint_with(path, settings);
}

static const Access *only_access(const Report *report)
{
    assert_int_equal(report->program.kernel_count, 1);
    assert_int_equal(report->program.kernels[0].access_count, 1);
    return &report->program.kernels[0].accesses[0];
}

static void takes_no_value_that_several_files_have_for_themselves(void **state G_GNUC_UNUSED)
{
    write_file("a.h", "#define WORDS 40\n");
    g_autoptr(Report) one = lint("k.cl", SPREAD);
    assert_string_equal(only_access(one)->stride, "40");
    write_file("b.h", "#define WORDS 24\n");
    write_file("c.h", "#define WORDS 8\n");
    g_autoptr(Report) several = lint("k.cl", SPREAD);
    assert_string_equal(only_access(several)->stride, "WORDS");
}

static void takes_the_nearest_include(void **state G_GNUC_UNUSED)
{
    write_file(".git/HEAD", "");
    write_file("a/far/sizes.h", "#define WORDS 40\n");
    write_file("src/include/sizes.h", "#define WORDS 24\n");
    assert_int_equal(mkdir("src/kernels", 0700), 0);
    assert_int_equal(mkdir("src/kernels/pipe", 0700), 0);
    assert_int_equal(mkfifo("src/kernels/pipe/sizes.h", 0600), 0);
    g_autoptr(Report) report = lint("src/kernels/k.cl", "#include \"gen/sizes.h\"\n" SPREAD);
    assert_string_equal(only_access(report)->stride, "24");
    assert_int_equal(report->program.status, STATUS_ASSUMED);
}

static void stays_inside_the_work_tree(void **state G_GNUC_UNUSED)
{
    write_file("sizes.h", "#define WORDS 40\n");
    write_file("project/.git/HEAD", "");
    g_autoptr(Report) report = lint("project/k.cl", "#include \"sizes.h\"\n" SPREAD);
    assert_string_equal(only_access(report)->stride, "WORDS");
}

static void enables_the_include_that_defines_a_name(void **state G_GNUC_UNUSED)
{
    write_file("a_stranger.h", "#define WORDS 40\n");
    write_file("sizes.h", "#define WORDS 24\n");
    g_autoptr(Report) report =
        lint("k.cl", "#ifdef STATIC\n#include QUOTE(FOLDER/sizes.h)\n#endif\n" SPREAD);
    assert_string_equal(only_access(report)->stride, "24");
}

static void leaves_another_programs_macros_alone(void **state G_GNUC_UNUSED)
{
    write_file("other.cl", "#define WORDS 40\nkernel void other(void) {}\n");
    g_autoptr(Report) report = lint("k.cl", SPREAD);
    assert_string_equal(only_access(report)->stride, "WORDS");
}

static void joins_stated_files_without_guessing(void **state G_GNUC_UNUSED)
{
    write_file("lib/front.cl", "#define WORDS 24\nkernel void other(void) {}\n");
    write_file("k.cl", SPREAD);
    g_autoptr(Settings) settings = settings_new();
    settings->may_guess = false;
    g_ptr_array_add(settings->files_in_front, g_canonicalize_filename("lib/front.cl", NULL));
    g_autoptr(Report) report = lint_with("k.cl", settings);
    assert_string_equal(only_access(report)->stride, "24");
    assert_int_equal(report->program.status, STATUS_ANALYZED);
}

static void accepts_a_fragment(void **state G_GNUC_UNUSED)
{
    write_file("part.cl", "real twice(real x) { return x * FACTOR; }\n");
    g_autoptr(Settings) settings = settings_new();
    for (int may_guess = 0; may_guess < 2; may_guess++) {
        settings->may_guess = may_guess;
        g_autoptr(Report) report = lint_with("part.cl", settings);
        assert_int_equal(report->program.error_count, 0);
        assert_int_not_equal(report->program.status, STATUS_FAILED);
    }
}

static void says_why_a_kernel_fell_with_another_error(void **state G_GNUC_UNUSED)
{
    g_autoptr(Report) report = lint("k.cl", "constant int table[2] = {1, 2 3};\n"
                                            "kernel void f(global int *p) { *p = table[1]; }\n");
    assert_int_equal(report->program.status, STATUS_FAILED);
    const Obstacle *obstacle = &report->program.kernels[0].obstacle;
    assert_int_equal(obstacle->kind, OBSTACLE_ERROR);
    assert_int_equal(obstacle->cause.range.line, 1);
}

static void counts_no_mark_or_foreign_comment(void **state G_GNUC_UNUSED)
{
    write_file("put.h", "\xEF\xBB\xBFvoid put(global int *p) { p[get_global_id(0)] = 1; }\r\n");
    g_autoptr(Report) report =
        lint("k.cl", "\xEF\xBB\xBF#include \"put.h\"\r\n// caf\xE9 \xD6\xD0\xCE\xC4\r\n"
                     "kernel void f(global int *p) { put(p); }");
    const Access *access = only_access(report);
    assert_int_equal(report->program.error_count, 0);
    assert_int_equal(access->range.line, 1);
    assert_int_equal(access->range.column, 27);
    assert_int_equal(access->calls[0].line, 3);
}

static void check_error(const char *body, const char *words, unsigned column)
{
    g_autofree char *text = g_strdup_printf("kernel void f(global int *p)\n{\n%s\n}\n", body);
    g_autoptr(Report) report = lint("k.cl", text);
    assert_int_equal(remove("k.cl"), 0);
    assert_true(report->program.error_count > 0);
    for (size_t i = 0; i < report->program.error_count; i++) {
        assert_non_null(strstr(report->program.errors[i].message, words));
        assert_int_equal(report->program.errors[i].range.line, 3);
        assert_int_equal(report->program.errors[i].range.column, column);
    }
    assert_int_equal(report->program.assumption_count, 0);
}

static void names_the_odd_character(void **state G_GNUC_UNUSED)
{
    check_error("printf(\u201Chello there\u201D);", "curly quote", 8);
    check_error("*p =\u00A01;", "no-break space", 5);
    check_error("*p =\xA0 1;", "no-break space", 5);
    check_error("// C:\\data\\\r\n*p = 1;", "backslash", 11);
}

static void accepts_harmless_backslashes(void **state G_GNUC_UNUSED)
{
    g_autoptr(Report) report =
        lint("k.cl", "// /\\\n// \\/\n// #define OLD \\\n    1\n#define WORDS 1\n" SPREAD);
    assert_int_equal(report->program.error_count, 0);
}

static void accepts_statements_that_the_host_pastes_in(void **state G_GNUC_UNUSED)
{
    g_autoptr(Report) report =
        lint("force.cl", "real r = SQRT(d.x);\nif (r > 0)\n    energy += r;\n");
    assert_int_equal(report->program.error_count, 0);
}

static void takes_no_macro_from_an_ignored_folder(void **state G_GNUC_UNUSED)
{
    static const char kernel[] = "kernel void k(global int *out, int width) { *out = widht; }\n";
    shell("git init -q . && echo packages > .gitignore");
    write_file("packages/other/host.c", "#define widht 3\n");
    g_autoptr(Report) own = lint("k.cl", kernel);
    assert_int_equal(own->program.error_count, 1);
    g_autoptr(Report) beside = lint("packages/other/k.cl", kernel);
    assert_int_equal(beside->program.error_count, 0);
}

static void joins_no_file_whose_macros_clash(void **state G_GNUC_UNUSED)
{
    write_file("other.h", "#define WORDS 40\n#define put(a, b) a\n");
    g_autoptr(Report) report = lint("k.cl", "void put(int a) {}\n" SPREAD);
    assert_int_equal(report->program.error_count, 0);
    assert_string_equal(only_access(report)->stride, "WORDS");
}

static void defines_the_macro_that_says_opencl(void **state G_GNUC_UNUSED)
{
    g_autoptr(Report) report =
        lint("k.cl", "#ifdef USE_CUDA\n#define WORDS 40\n#endif\n"
                     "#ifdef _OPENCL_COMPILER\n#define WORDS 24\n#endif\n" SPREAD);
    assert_string_equal(only_access(report)->stride, "24");
}

static void blames_no_default_that_the_host_may_replace(void **state G_GNUC_UNUSED)
{
    g_autoptr(Report) report =
        lint("k.cl", "#ifndef LENGTH\n#define LENGTH salt->length\n#endif\n"
                     "typedef struct { int kind; } Salt;\n"
                     "kernel void k(global Salt *salt) { salt->kind = LENGTH * FACTOR; }\n");
    assert_int_equal(report->program.error_count, 0);
}

static void a_kernel_that_its_includer_covers_is_not_skipped(void **state G_GNUC_UNUSED)
{
    write_file("a/part.cl", "kernel void k(global int *out) { out[get_global_id(0)] = ONE; }\n");
    write_file("whole.cl", "#define ONE 1\n#include \"a/part.cl\"\n");
    g_autoptr(Outcome) alone = CLLINT("--no-guess", "--only=not-analyzed", "a/part.cl");
    assert_contains(alone->err, "1 skipped");
    g_autoptr(Outcome) both = CLLINT("--no-guess", "--only=not-analyzed", ".");
    assert_string_equal(both->out, "");
    assert_string_equal(both->err, "2 files, 1 kernel analysed: no findings\n");
}

static void accepts_a_statement_that_another_file_includes(void **state G_GNUC_UNUSED)
{
    g_autoptr(Report) report =
        lint("part.cl", "#define FIRST 0\nif (a == b[FIRST])\n{\n    mark(a);\n}\n");
    assert_int_equal(report->program.error_count, 0);
    assert_int_not_equal(report->program.status, STATUS_FAILED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(takes_no_value_that_several_files_have_for_themselves),
        FOLDER_TEST(takes_the_nearest_include),
        FOLDER_TEST(stays_inside_the_work_tree),
        FOLDER_TEST(enables_the_include_that_defines_a_name),
        FOLDER_TEST(leaves_another_programs_macros_alone),
        FOLDER_TEST(joins_stated_files_without_guessing),
        FOLDER_TEST(takes_no_macro_from_an_ignored_folder),
        FOLDER_TEST(joins_no_file_whose_macros_clash),
        FOLDER_TEST(defines_the_macro_that_says_opencl),
        FOLDER_TEST(blames_no_default_that_the_host_may_replace),
        FOLDER_TEST(a_kernel_that_its_includer_covers_is_not_skipped),
        FOLDER_TEST(accepts_a_fragment),
        FOLDER_TEST(accepts_a_statement_that_another_file_includes),
        FOLDER_TEST(accepts_statements_that_the_host_pastes_in),
        FOLDER_TEST(says_why_a_kernel_fell_with_another_error),
        FOLDER_TEST(counts_no_mark_or_foreign_comment),
        FOLDER_TEST(names_the_odd_character),
        FOLDER_TEST(accepts_harmless_backslashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
