// The text format, byte for byte: findings, excerpts, the argument table and the summary.
#include "support/program.h"

#include "cllint/output.h"
#include "output/excerpt.h"
#include "output/summary.h"

static void expect_finding(const Finding *finding, bool color, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    text_format.add_file(&(Output){.text = text, .color = color}, "", finding, 1);
    assert_string_equal(text->str, expected);
}

static void expect_excerpt(const char *line, Range range, const char *shown, const char *caret)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_excerpt(text, false, line, range);
    g_autofree char *expected = g_strdup_printf("    1 | %s\n      | %s\n", shown, caret);
    assert_string_equal(text->str, expected);
}

static Range columns(unsigned begin, unsigned end)
{
    return (Range){"a.cl", 1, begin, 1, end};
}

static void only_a_note_elsewhere_has_an_excerpt(void **state G_GNUC_UNUSED)
{
    const char *line = "    v += far[i * 32];";
    Range range = {"mix.cl", 6, 10, 6, 21};
    Note notes[] = {{"stage it", range, line},
                    {"called from here", {"b.cl", 123456, 1, 123456, 4}, "sum();"},
                    {"defined here", {"<command line>", 1, 9, 1, 10}, NULL}};
    Finding finding = {.rule = "uncoalesced",
                       .severity = SEVERITY_WARNING,
                       .message = "stride 32",
                       .kernel = "k",
                       .range = range,
                       .source_line = line,
                       .notes = notes,
                       .note_count = 3};
    expect_finding(&finding, false,
                   "mix.cl:6:10: warning: stride 32 [uncoalesced]\n"
                   "    6 |     v += far[i * 32];\n"
                   "      |          ^~~~~~~~~~~\n"
                   "mix.cl:6:10: note: stage it\n"
                   "b.cl:123456:1: note: called from here\n"
                   "123456 | sum();\n"
                   "       | ^~~\n"
                   "<command line>:1:9: note: defined here\n");
}

static void color_marks_the_place_severity_and_caret(void **state G_GNUC_UNUSED)
{
    Finding finding = {.rule = "r",
                       .severity = SEVERITY_ERROR,
                       .message = "bad",
                       .range = columns(1, 3),
                       .source_line = "ab"};
    expect_finding(&finding, true,
                   "\033[1ma.cl:1:1:\033[0m \033[1;31merror:\033[0m bad [r]\n"
                   "    1 | ab\n"
                   "      | \033[1;32m^~\033[0m\n");
}

static void control_characters_are_spelled_out(void **state G_GNUC_UNUSED)
{
    Finding finding = {.rule = "r",
                       .message = "\033[2J\xC2\x9B\xE2\x80\x8F",
                       .range = {"a\n\xFF.cl", 1, 3, 1, 4},
                       .source_line = "\a\xC3x\xE2\x80"};
    expect_finding(&finding, false,
                   "a\\x0A\\xFF.cl:1:3: note: \\x1B[2J<U+009B><U+200F> [r]\n"
                   "    1 | \\x07\\xC3x\\xE2\\x80\n"
                   "      |         ^\n");
}

static void the_caret_counts_columns_not_bytes(void **state G_GNUC_UNUSED)
{
    expect_excerpt("a\tb\tc", columns(3, 6), "a       b       c", "        ^~~~~~~~~");
    expect_excerpt("é x", columns(4, 5), "é x", "  ^");
    expect_excerpt("e\xCC\x81 x", columns(5, 6), "e\xCC\x81 x", "  ^");
    expect_excerpt("幅 高さ", columns(5, 11), "幅 高さ", "   ^~~~");
}

static void the_caret_stays_on_the_first_line(void **state G_GNUC_UNUSED)
{
    expect_excerpt("x = a[i +", (Range){"a.cl", 1, 5, 2, 3}, "x = a[i +", "    ^~~~~");
    expect_excerpt("abc", columns(2, 2), "abc", " ^");
    expect_excerpt("abc", columns(9, 12), "abc", "   ^");
    expect_excerpt("", columns(1, 1), "", "^");
}

static void a_long_line_is_cut_around_the_caret(void **state G_GNUC_UNUSED)
{
    g_autofree char *line = g_strdup_printf("%500s%500s", "x", ";");
    g_autofree char *start = g_strdup_printf("%120s...", "");
    expect_excerpt(line, columns(2, 4), start, " ^~");

    g_autofree char *middle = g_strdup_printf("...%41s%79s...", "x", "");
    g_autofree char *middle_caret = g_strdup_printf("%44s", "^");
    expect_excerpt(line, columns(500, 501), middle, middle_caret);

    g_autofree char *end = g_strdup_printf("...%120s", ";");
    g_autofree char *end_caret = g_strdup_printf("%123s", "^");
    expect_excerpt(line, columns(1000, 1001), end, end_caret);
}

static void the_argument_table_is_aligned(void **state G_GNUC_UNUSED)
{
    Argument arguments[] = {
        {.name = "幅", .type = "int"},
        {.name = "in",
         .type = "float *",
         .type_class = TYPE_POINTER,
         .space = SPACE_GLOBAL,
         .access = ACCESS_READ,
         .pattern = PATTERN_STRIDED,
         .host_flag = HOST_READ_ONLY,
         .could_be = QUALIFIER_CONST | QUALIFIER_RESTRICT},
        {.name = "unused", .type = "int *", .type_class = TYPE_POINTER, .space = SPACE_LOCAL},
    };
    Access accesses[] = {{.argument = &arguments[1],
                          .stride = "2",
                          .has_cost = true,
                          .cost = {.bytes_moved = 256, .bytes_used = 128}},
                         {.argument = &arguments[1],
                          .stride = "w",
                          .has_cost = true,
                          .cost = {.bytes_moved = 1024, .bytes_used = 128}},
                         {.argument = &arguments[1], .stride = "2"},
                         {.object = "tile", .stride = "9"}};
    Kernel kernel = {.name = "k",
                     .range = columns(1, 2),
                     .analyzed = true,
                     .local_size = {16, 8, 1},
                     .local_size_is_assumed = true,
                     .arguments = arguments,
                     .argument_count = 3,
                     .accesses = accesses,
                     .access_count = 4};
    Kernel kernels[] = {kernel, {.name = "bad", .range = columns(1, 2)}};
    g_autofree char *text = text_format.describe_file(
        &(Output){.show_arguments = true}, &(Program){.kernels = kernels, .kernel_count = 2});
    assert_string_equal(
        text,
        "a.cl:1: kernel 'k', work-group 16x8x1 (assumed)\n"
        "  argument  type     space    access  pattern         efficiency  could be         host "
        "flag\n"
        "  幅        int      private  -       -               -           -                -\n"
        "  in        float *  global   read    strided (2, w)  20%         const, restrict  "
        "CL_MEM_READ_ONLY\n"
        "  unused    int *    local    none    -               -           -                -\n"
        "\n"
        "a.cl:1: kernel 'bad', not analysed\n"
        "\n");
}

static void the_summary_counts_and_names_the_gaps(void **state G_GNUC_UNUSED)
{
    Kernel kernels[] = {
        {.analyzed = true}, {.name = "bad", .range = columns(1, 2)}, {.analyzed = true}};
    Finding findings[] = {
        {.severity = SEVERITY_NOTE}, {.severity = SEVERITY_ERROR}, {.severity = SEVERITY_NOTE}};
    g_autoptr(Summary) summary = summary_new();
    summary_add(summary, &(Program){.kernels = kernels, .kernel_count = 3}, findings, 3);
    summary_add(summary, &(Program){.path = "b\033.cl", .status = STATUS_FAILED}, NULL, 0);
    g_autoptr(GString) text = g_string_new(NULL);
    append_summary(text, summary);
    assert_string_equal(text->str, "skipped kernel 'bad' (a.cl:1)\n"
                                   "skipped all of b\\x1B.cl\n"
                                   "2 files, 2 kernels analysed, 1 skipped: 1 error, 2 notes\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_note_elsewhere_has_an_excerpt),
        cmocka_unit_test(color_marks_the_place_severity_and_caret),
        cmocka_unit_test(control_characters_are_spelled_out),
        cmocka_unit_test(the_caret_counts_columns_not_bytes),
        cmocka_unit_test(the_caret_stays_on_the_first_line),
        cmocka_unit_test(a_long_line_is_cut_around_the_caret),
        cmocka_unit_test(the_argument_table_is_aligned),
        cmocka_unit_test(the_summary_counts_and_names_the_gaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
