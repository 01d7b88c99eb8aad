// A header's functions are passed over only where that changes no result.
#include "frontend/parse/unit.h"
#include "support/program.h"

#define INCLUDE "#include \"library.h\"\n"
#define KERNEL(statement) "kernel void k(global int *out) { " statement " }\n"

// A small header is always parsed in full.
static void write_library(const char *functions)
{
    g_autofree char *padding = g_strnfill(5000, '\n');
    g_autofree char *text = g_strconcat("#pragma once\n", functions, padding, NULL);
    write_file("library.h", text);
}

static enum CXChildVisitResult find_body(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                         CXClientData found)
{
    *(bool *)found |= cursor.kind == CXCursor_CompoundStmt;
    return CXChildVisit_Continue;
}

// Checks which functions have a body in the tree, and how many errors there are.
static void assert_parse(const char *text, const char *bodies, unsigned error_count)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(Sources) sources = sources_new(arena, "k.cl", text, strlen(text));
    g_autoptr(Unit) unit = unit_new(sources, settings);
    unit->may_skip_bodies = true;
    assert_true(unit_parse(unit));
    g_autoptr(GArray) functions = defined_functions(unit);
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < functions->len; i++) {
        CXCursor function = g_array_index(functions, CXCursor, i);
        bool has_body = false;
        clang_visitChildren(function, find_body, &has_body);
        if (has_body)
            g_string_append_printf(names, "%s ",
                                   take_string(arena, clang_getCursorSpelling(function)));
    }
    assert_string_equal(names->str, bodies);
    assert_int_equal(clang_getNumDiagnostics(unit->tree), error_count);
}

static void a_later_file_parses_only_what_it_calls(void **state G_GNUC_UNUSED)
{
    write_library("int a1(void) { return 1; }\nint a2(void) { return a1(); }\n"
                  "int a3(void) { return 3; }\n");
    write_file("other.h", "// Another way to it.\n" INCLUDE);
    assert_parse(INCLUDE KERNEL(""), "a1 a2 a3 k ", 0);
    assert_parse("/* Second. */\n" INCLUDE KERNEL("*out = a2();"), "a1 a2 k ", 0);
    assert_parse("#include \"other.h\"\n" INCLUDE KERNEL("*out = a3();"), "a3 k ", 0);
}

static void a_call_that_no_word_shows_is_parsed_too(void **state G_GNUC_UNUSED)
{
    write_library("#define CALL(n) b##n()\nint b1(void) { return 1; }\n"
                  "int b2(void) { return b1(); }\nint b3(void) { return 3; }\n");
    assert_parse(INCLUDE KERNEL(""), "b1 b2 b3 k ", 0);
    assert_parse(INCLUDE KERNEL("*out = CALL(2);"), "b1 b2 k ", 0);
    assert_parse(INCLUDE "int other(void) __attribute__((alias(\"b3\")));\n" KERNEL(""),
                 "b1 b2 b3 k ", 0);
}

static void an_unused_function_can_break_by_what_comes_before(void **state G_GNUC_UNUSED)
{
    write_library("int c1(void) { int size = 1; return size; }\n");
    assert_parse(INCLUDE KERNEL(""), "c1 k ", 0);
    assert_parse(INCLUDE KERNEL(""), "k ", 0);
    assert_parse("#define size 4\n" INCLUDE KERNEL(""), "c1 k ", 1);
    assert_parse("#define size 4\n" INCLUDE KERNEL(""), "c1 k ", 1);
}

static void an_unused_function_can_break_by_an_edit(void **state G_GNUC_UNUSED)
{
    write_library("int d1(void) { return 1; }\n");
    assert_parse(INCLUDE KERNEL(""), "d1 k ", 0);
    write_library("int d1(void) { return x; }\n");
    assert_parse(INCLUDE KERNEL(""), "d1 k ", 1);

    write_library("int d2(void) {\n#include \"body.h\"\n}\n");
    write_file("body.h", "return 1;\n");
    assert_parse(INCLUDE KERNEL(""), "d2 k ", 0);
    write_file("body.h", "return x;\n");
    assert_parse(INCLUDE KERNEL(""), "d2 k ", 1);
}

static void repair_gets_the_whole_tree(void **state G_GNUC_UNUSED)
{
    write_library("int e1(void) { return 1; }\n");
    assert_parse(INCLUDE KERNEL(""), "e1 k ", 0);
    assert_parse(INCLUDE KERNEL("*out = WIDTH;"), "e1 k ", 1);
}

static void findings_in_a_header_do_not_depend_on_the_files_before(void **state G_GNUC_UNUSED)
{
    write_library("#define SPREAD(to) f##1(to)\n"
                  "void f1(global int *to) { to[get_global_id(0) * 32] = 1; }\n");
    write_file("a.cl", INCLUDE CLEAN);
    write_file("b.cl", INCLUDE KERNEL("SPREAD(out);"));
    expect(CLLINT("-j1", "--format", "concise", "a.cl", "b.cl"), "library.h:3:uncoalesced ", 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_later_file_parses_only_what_it_calls),
        FOLDER_TEST(a_call_that_no_word_shows_is_parsed_too),
        FOLDER_TEST(an_unused_function_can_break_by_what_comes_before),
        FOLDER_TEST(an_unused_function_can_break_by_an_edit),
        FOLDER_TEST(repair_gets_the_whole_tree),
        FOLDER_TEST(findings_in_a_header_do_not_depend_on_the_files_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
