// Half-typed code gets one error near its place, and the other kernels keep their findings.
#include "support/program.h"

#include <string.h>

typedef struct {
    const char *typed;
    unsigned line; // of the error
    const char *words;
} Case;

// What is typed goes on line 6, inside a kernel, or on line 9, between functions. The last kernel
// needs the helper before it, and a guess.
static char *file_with(const char *inside, const char *between)
{
    return g_strconcat(LACKS_CONST_IN("first") "kernel void edited(global int *out)\n"
                                               "{\n"
                                               "    int i = get_global_id(0);\n"
                                               "    ",
                       inside,
                       "\n"
                       "    int k = i + 1; out[i] = k;\n"
                       "}\n",
                       between,
                       "\n"
                       "static int\n"
                       "load(global const int *in) { return in[get_global_id(0)] + HOST_BIAS; }\n"
                       "__attribute__((reqd_work_group_size(64, 1, 1)))\n"
                       "kernel void last(global int *in, /* the result */ global int *out)\n"
                       "{ out[get_global_id(0)] = load(in); }\n",
                       NULL);
}

static void expect_one_error(const char *text, Case expected)
{
    write_file("a.cl", text);
    g_autoptr(Outcome) outcome =
        CLLINT("--format=concise", "--disable=all", "--enable=missing-const,compile-error");
    g_autofree char *pattern = g_strdup_printf("\\Aa.cl:1:.*missing const.*\na.cl:%u:\\d+: error: "
                                               "\\Q%s\\E.*\na.cl:13:.*missing const.*\n\\z",
                                               expected.line, expected.words);
    if (!g_regex_match_simple(pattern, outcome->out, 0, 0))
        fail_msg("'%s' gives:\n%s", expected.typed, outcome->out);
}

static void inside_a_kernel(void **state G_GNUC_UNUSED)
{
    static const Case cases[] = {
        {"if (i > 0) {", 8, "expected '}'"},
        {"do {", 8, "expected '}'"},
        {"}", 8, "extraneous closing brace"},
        {"for (int q = 0; ", 7, "expected expression"},
        {"int z = abs(", 7, "expected expression"},
        {"int z = (i + 1));", 6, "extraneous ')'"},
        {"out[i = 1;", 6, "expected ']'"},
        {"printf(\"half", 6, "expected expression"},
        {"/* half a comment", 6, "unterminated /* comment"},
        {"int z =", 7, "expected expression"},
        {"int z = get_globl_id(0);", 6,
         "use of undeclared identifier 'get_globl_id'; did you mean"},
        {"int z = get_glo", 6, "use of undeclared identifier 'get_glo'"},
        {"barrier(CLK_GLOBAL_MEM_F", 8, "expected ')'"},
        {"int z", 6, "expected ';'"},
        {"barr", 6, "use of undeclared identifier 'barr'"},
        {"#ifdef DEBUG", 6, "unterminated conditional directive"},
        {"#define", 6, "macro name missing"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = file_with(cases[i].typed, "");
        expect_one_error(text, cases[i]);
    }
}

static void between_functions(void **state G_GNUC_UNUSED)
{
    static const Case cases[] = {
        {"kern", 9, "unknown type name 'kern'"},
        {"kernel void", 9, "expected the rest of this declaration"},
        {"kernel void fresh", 9, "expected ';'"},
        {"kernel void fresh(global float *a,", 9, "expected ')'"},
        {"kernel void fresh(global float *a)", 9, "expected ';'"},
        {"kernel void fresh(global float *a) { a[0] =", 9, "expected '}'"},
        {"kernel void fresh global int *a) { *a = 0; }", 9, "expected ';'"},
        {"kernel void fresh(global int *a) *a = 0; }", 9, "expected"},
        {"float helper(", 9, "expected ')'"},
        {"typedef struct {", 9, "expected '}'"},
        {"constant int table[] = {1,", 9, "expected '}'"},
        {"__attribute__((", 9, "expected ')'"},
        {"}", 9, "extraneous closing brace"},
        {"/* half a comment", 9, "unterminated /* comment"},
        {"#if 1", 9, "unterminated conditional directive"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = file_with("", cases[i].typed);
        expect_one_error(text, cases[i]);
    }
}

static void a_kernel_that_is_cut_short_is_named_as_skipped(void **state G_GNUC_UNUSED)
{
    write_file("a.cl", CLEAN "kernel void cut(global int *out,");
    g_autoptr(Outcome) outcome = CLLINT("a.cl");
    assert_contains(outcome->err, "skipped kernel 'cut' (a.cl:2)\n1 file, 1 kernel analysed");
    write_file("a.cl", "kernel void");
    g_autoptr(Outcome) nothing = CLLINT("--format=json");
    assert_contains(nothing->out, "\"status\": \"failed\"");
}

static void a_bracket_or_an_end_in_a_macro_is_no_fault(void **state G_GNUC_UNUSED)
{
    write_file("a.cl", "#define EACH(i) for (int i = 0; i < HOST_COUNT; i++) {\n"
                       "#define end ;\n"
                       "kernel void k(global int *out)\n"
                       "{\n"
                       "    EACH(i) out[get_global_id(0)] += i; }\n"
                       "}\n"
                       "constant int one = 1 end\n"
                       "/* old: { /* nested */\n" CLEAN);
    expect(CLLINT("--disable=all", "--enable=compile-error"), "", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(inside_a_kernel),
        FOLDER_TEST(between_functions),
        FOLDER_TEST(a_kernel_that_is_cut_short_is_named_as_skipped),
        FOLDER_TEST(a_bracket_or_an_end_in_a_macro_is_no_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
