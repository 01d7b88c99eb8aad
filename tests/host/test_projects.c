// Host code across the files of a project: which kernel and which function are meant, and the rest
// of the tool on findings in host files.
#include "support/editor.h"
#include "support/shell.h"

#include <string.h>

#define WRITES "kernel void work(global int *data) { data[get_global_id(0)] = 1; }\n"
#define ONLY_READS                               \
    "kernel void work(global const int *data)\n" \
    "{ printf(\"%d\", data[get_global_id(0)]); }\n"

// The buffer is made on line 4.
#define HOST_WITH(header, flags, comment)                                      \
    "#include " header "\n"                                                    \
    "int main(void)\n"                                                         \
    "{\n"                                                                      \
    "    cl_mem data = clCreateBuffer(0, " flags ", 1024, 0, 0);" comment "\n" \
    "    cl_kernel kernel = clCreateKernel(0, \"work\", 0);\n"                 \
    "    clSetKernelArg(kernel, 0, sizeof data, &data);\n"                     \
    "    return clEnqueueTask(0, kernel, 0, 0, 0);\n"                          \
    "}\n"
#define HOST HOST_WITH("<CL/cl.h>", "CL_MEM_READ_ONLY", "")

static void test_nearest_kernel(void **state G_GNUC_UNUSED)
{
    write_file("a/main.c", HOST);
    write_file("a/kernel.cl", ONLY_READS);
    write_file("b/main.c", HOST);
    write_file("b/device/kernel.cl", WRITES);
    expect(CLLINT("."), "b/main.c:4:host-flags ", 1);
    // Its own kernel is not in the run, and another is no stand-in for it.
    expect(CLLINT("a/main.c", "b/device"), "", 0);
}

static void test_two_kernels_as_near(void **state G_GNUC_UNUSED)
{
    write_file("main.c", HOST);
    write_file("reads.cl", ONLY_READS);
    write_file("writes.cl", WRITES);
    expect(CLLINT("."), "", 0);
    write_file("main.c", HOST "const char *path = \"./writes.cl\";\n");
    expect(CLLINT("."), "main.c:4:host-flags ", 1);
}

#define MAKER(flags) \
    "#include <CL/cl.h>\ncl_mem make(void) { return clCreateBuffer(0, " flags ", 1024, 0, 0); }\n"
#define USER                                                      \
    "#include <CL/cl.h>\ncl_mem make(void);\nvoid use(cl_mem);\n" \
    "int main(void) { use(make()); }\n"

static void test_functions_of_other_files(void **state G_GNUC_UNUSED)
{
    write_file("common/kernel.cl", WRITES);
    write_file("common/use.c",
               "#include <CL/cl.h>\nvoid use(cl_mem data)\n"
               "{ clSetKernelArg(clCreateKernel(0, \"work\", 0), 0, 8, &data); }\n");
    write_file("a/main.c", USER);
    write_file("a/make.c", MAKER("CL_MEM_WRITE_ONLY"));
    write_file("b/main.c", USER);
    write_file("b/make.c", MAKER("CL_MEM_READ_ONLY"));
    expect(CLLINT("."), "b/make.c:2:host-flags ", 1);
}

static void test_header_elsewhere_in_the_project(void **state G_GNUC_UNUSED)
{
    write_file("app/src/main.c", HOST_WITH("\"device/flags.h\"", "INPUT", ""));
    write_file("app/src/kernel.cl", WRITES);
    expect(CLLINT("app"), "", 0);
    write_file("app/include/device/flags.h",
               "#include <CL/cl.h>\n#define INPUT CL_MEM_READ_ONLY\n");
    expect(CLLINT("app"), "app/src/main.c:4:host-flags ", 1);
}

static void test_compile_commands(void **state G_GNUC_UNUSED)
{
    write_file("src/main.c", HOST_WITH("<CL/cl.h>", "INPUT", ""));
    write_file("src/kernel.cl", WRITES);
    write_file("build/compile_commands.json",
               "\xEF\xBB\xBF[{\"directory\": \".\", \"file\": \"../src/main.c\", \"arguments\": "
               "[\"cc\", \"-D\", \"INPUT=CL_MEM_READ_ONLY\", \"-MD\", \"-MF\", \"written\"]}]");
    expect(CLLINT("src"), "src/main.c:4:host-flags ", 1);
    shell("test -z \"$(find . -name written)\"");

    write_file("build/compile_commands.json", "[\n{");
    g_autoptr(Outcome) broken = CLLINT("src");
    assert_int_equal(broken->status, 2);
    assert_contains(broken->err, "compile_commands.json:2: ");
}

// What a machine without OpenCL's headers gets in their place.
static void test_own_header(void **state G_GNUC_UNUSED)
{
    write_file("main.c", HOST_WITH("\"/cllint-headers/CL/cl.h\"", "CL_MEM_READ_ONLY", ""));
    write_file("kernel.cl", WRITES);
    expect(CLLINT("."), "main.c:4:host-flags ", 1);
}

static void test_as_saved_on_windows(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) text = g_string_new("\xEF\xBB\xBF" HOST "// caf\xE9");
    g_string_replace(text, "\n", "\r\n", 0);
    write_file("main.c", text->str);
    write_file("kernel.cl", WRITES);
    g_autoptr(Outcome) result = CLLINT(".");
    assert_contains(result->out, "main.c:4:19: error: 'data' is created CL_MEM_READ_ONLY");
}

static void test_suppressions(void **state G_GNUC_UNUSED)
{
    write_file("main.c",
               HOST_WITH("<CL/cl.h>", "CL_MEM_READ_ONLY", " // cllint-disable-line host-flags"));
    write_file("kernel.cl", WRITES);
    expect(CLLINT("."), "", 0);
    expect(CLLINT("main.c"), "", 0);
    write_file("kernel.cl", ONLY_READS);
    g_autoptr(Outcome) stale = CLLINT(".");
    assert_contains(stale->out, "stale suppression: no 'host-flags' finding is here");
}

static void test_fixes(void **state G_GNUC_UNUSED)
{
    write_file("main.c", HOST);
    write_file("kernel.cl", WRITES);
    expect(CLLINT("--fix", "."), "", 0);
    assert_file_holds("main.c", HOST_WITH("<CL/cl.h>", "CL_MEM_WRITE_ONLY", ""));

    write_file("main.c", HOST_WITH("<CL/cl.h>", "CL_MEM_READ_WRITE", ""));
    expect(CLLINT("--fix", "."), "main.c:4:narrower-host-flags ", 0);
    expect(CLLINT("--fix", "--unsafe-fixes", "."), "", 0);
    assert_file_holds("main.c", HOST_WITH("<CL/cl.h>", "CL_MEM_WRITE_ONLY", ""));
}

static void test_a_changed_kernel_makes_news_in_the_host(void **state G_GNUC_UNUSED)
{
    write_file("main.c", HOST);
    write_file("kernel.cl", ONLY_READS);
    shell(GIT_INIT GIT_COMMIT);
    write_file("kernel.cl", WRITES);
    expect(CLLINT("--changed-since", "HEAD", "."), "main.c:4:host-flags ", 1);
    shell(GIT_COMMIT);
    expect(CLLINT("--changed-since", "HEAD", "."), "", 0);
}

static void test_a_commit_hook_finds_the_other_side(void **state G_GNUC_UNUSED)
{
    write_file("host/main.c", HOST);
    write_file("device/kernel.cl", WRITES);
    write_file("device/other.cl", LACKS_CONST);
    expect(CLLINT("--with-includers", "device/kernel.cl"), "host/main.c:4:host-flags ", 1);
    expect(CLLINT("--with-includers", "host/main.c"), "host/main.c:4:host-flags ", 1);
}

static void test_in_an_editor(void **state G_GNUC_UNUSED)
{
    write_file("kernel.cl", WRITES);
    g_autoptr(Editor) editor = editor_new();
    open_text(editor, "main.c", HOST);
    json_t *shown = expect_diagnostics(editor, "main.c", "3:host-flags ");
    assert_string_equal(string_at(shown, "diagnostics.0.relatedInformation.1.location.uri"),
                        uri_of(editor, "kernel.cl"));
    json_t *actions =
        await_result(editor, ask_about(editor, "codeAction", "main.c", "3:20-3:20", "quickfix"));
    assert_string_equal(apply_action(editor, value_at(actions, "0"), "main.c", HOST),
                        HOST_WITH("<CL/cl.h>", "CL_MEM_WRITE_ONLY", ""));
    write_file("kernel.cl", ONLY_READS);
    expect_diagnostics(editor, "main.c", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(test_nearest_kernel),
        FOLDER_TEST(test_two_kernels_as_near),
        FOLDER_TEST(test_functions_of_other_files),
        FOLDER_TEST(test_header_elsewhere_in_the_project),
        FOLDER_TEST(test_compile_commands),
        FOLDER_TEST(test_own_header),
        FOLDER_TEST(test_as_saved_on_windows),
        FOLDER_TEST(test_suppressions),
        FOLDER_TEST(test_fixes),
        FOLDER_TEST(test_a_commit_hook_finds_the_other_side),
        FOLDER_TEST(test_in_an_editor),
        FOLDER_TEST(test_a_changed_kernel_makes_news_in_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
