// Our parse against libclang's own, on code for which its short cuts could matter.
#include "frontend/parse/unit.h"
#include "support/program.h"

static enum CXChildVisitResult describe_node(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                             CXClientData data)
{
    if (!clang_Location_isFromMainFile(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    g_autoptr(Arena) arena = arena_new();
    g_string_append_printf(data, "%d %s: %s\n", cursor.kind,
                           take_string(arena, clang_getCursorSpelling(cursor)),
                           take_string(arena, clang_getTypeSpelling(clang_getCursorType(cursor))));
    return CXChildVisit_Recurse;
}

static char *describe_parse(const char *text, bool is_libclangs)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(Sources) sources = sources_new(arena, "k.cl", text, strlen(text));
    g_autoptr(Unit) unit = unit_new(sources, settings);
    unit->is_for_completion = is_libclangs;
    assert_true(unit_parse(unit));
    GString *description = g_string_new(NULL);
    for (unsigned i = 0; i < clang_getNumDiagnostics(unit->tree); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit->tree, i);
        CXString line = clang_formatDiagnostic(diagnostic, clang_defaultDiagnosticDisplayOptions());
        g_string_append_printf(description, "%s\n", take_string(arena, line));
        clang_disposeDiagnostic(diagnostic);
    }
    clang_visitChildren(clang_getTranslationUnitCursor(unit->tree), describe_node, description);
    return g_string_free(description, false);
}

// A thread's first parse keeps all overloads, and so do all after one that needed them.
static void *describe_later_parse(void *text)
{
    g_free(describe_parse(CLEAN, false));
    return describe_parse(text, false);
}

static void assert_same_parse(const char *text, const char *expected_part)
{
    g_autofree char *libclangs = describe_parse(text, true);
    g_autofree char *ours = g_thread_join(g_thread_new(NULL, describe_later_parse, (void *)text));
    assert_string_equal(ours, libclangs);
    assert_contains(ours, expected_part);
}

static void each_call_gets_its_own_overload(void **state G_GNUC_UNUSED)
{
    assert_same_parse(
        "float4 f(float4 v, float s, int i, short h)\n"
        "{ return fmax(v, s) + fmax(s, s) + max(i, i) + max(h, h) + clamp(v, 0, 1); }",
        "max: short\n");
}

static void rare_types_have_their_overloads(void **state G_GNUC_UNUSED)
{
    assert_same_parse("short8 f(short8 a) { return min(a, a); }",
                      "min: short __attribute__((ext_vector_type(8)))\n");
    assert_same_parse("float4 f(image1d_buffer_t row) { return read_imagef(row, 0); }",
                      "(__read_only image1d_buffer_t, int)");
    assert_same_parse("void f(global short *to) { vstore4(1, 0, to); }", "vstore4: void\n");
}

static void wrong_calls_stay_wrong(void **state G_GNUC_UNUSED)
{
    assert_same_parse("float f(int i) { return sqrt(i); }", "is ambiguous");
    assert_same_parse("float4 f(float4 a, int2 b) { return fmax(a, b); }", "no matching function");
    assert_same_parse("float f(float a) { return sqrtf(a); }", "undeclared identifier");
}

static void users_names_hide_built_ins(void **state G_GNUC_UNUSED)
{
    assert_same_parse("float f(float a) { a = step(a, a); { int step = 2; return a * step; } }\n"
                      "static int mix(int a) { return a; }\n"
                      "float g(float a) { return mix(1) + step(a, a); }",
                      "mix: int\n");
    assert_same_parse("float f(float a) { return length(a); }\n"
                      "typedef int length; length g(void) { length n = 1; return n; }",
                      "n: __private length\n");
}

static void users_overloads_take_the_place_of_built_ins(void **state G_GNUC_UNUSED)
{
    assert_same_parse("float f(float a) { return sin(a); }\n"
                      "__attribute__((overloadable)) int sin(int a) { return a; }\n"
                      "float g(float a) { return sin(a); }",
                      "sin: int\n");
}

static void an_extensions_overloads_go_with_its_macro(void **state G_GNUC_UNUSED)
{
    assert_same_parse("double f(double a) { return sin(a); }\n"
                      "#undef cl_khr_fp64\n#undef cl_khr_fp16\n"
                      "double g(double a) { return sin(a); }",
                      "sin: float\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(each_call_gets_its_own_overload),
        FOLDER_TEST(rare_types_have_their_overloads),
        FOLDER_TEST(wrong_calls_stay_wrong),
        FOLDER_TEST(users_names_hide_built_ins),
        FOLDER_TEST(users_overloads_take_the_place_of_built_ins),
        FOLDER_TEST(an_extensions_overloads_go_with_its_macro),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
