// Headers, configuration and flags bear on the open files, as they do on the command.
#include "support/editor.h"
#include "support/shell.h"

#define STEPS                                                \
    "#include \"step.h\"\n"                                  \
    "kernel void k(global const int *in, global int *out)\n" \
    "{ out[get_global_id(0)] = in[get_global_id(0) * STEP]; }\n"

static void a_header_that_changes_on_disk_is_noticed_unasked(void **state G_GNUC_UNUSED)
{
    write_file("step.h", "#define STEP 1\n");
    g_autoptr(Editor) editor = editor_new();
    open_text(editor, "a.cl", STEPS);
    expect_diagnostics(editor, "a.cl", "");
    write_file("step.h", "#define STEP 32\n");
    expect_diagnostics(editor, "a.cl", "2:uncoalesced ");
}

static void a_missing_header_is_noticed_when_it_comes(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = SPAWN_EDITOR("--no-guess", "-Iinclude");
    editor_initialize(editor, "{}");
    open_text(editor, "a.cl", STEPS);
    assert_contains(string_at(await_diagnostics(editor, "a.cl"), "diagnostics.0.message"),
                    "not found");
    write_file("include/step.h", "#define STEP 32\n");
    expect_diagnostics(editor, "a.cl", "2:uncoalesced ");
}

static void an_editor_that_can_watch_files_is_asked_to(void **state G_GNUC_UNUSED)
{
    write_file("step.h", "#define STEP 1\n");
    g_autoptr(Editor) editor = SPAWN_EDITOR(NULL);
    editor_initialize(editor, "{`capabilities`: {`workspace`: {`inlayHint`: {`refreshSupport`: "
                              "true}, `didChangeWatchedFiles`: {`dynamicRegistration`: true}}}}");
    assert_string_equal(string_at(await_call(editor, "client/registerCapability"),
                                  "registrations.0.registerOptions.watchers.0.globPattern"),
                        "**/.cllint.ini");
    open_text(editor, "a.cl", STEPS);
    expect_diagnostics(editor, "a.cl", "");
    // The file is as it was, so only the message can cause this.
    notify(editor, "workspace/didChangeWatchedFiles", "{`changes`: [{`uri`: `%s`, `type`: 2}]}",
           uri_of(editor, "step.h"));
    expect_diagnostics(editor, "a.cl", "");
    await_call(editor, "workspace/inlayHint/refresh");
}

static void an_open_header_counts_as_it_is_in_the_editor(void **state G_GNUC_UNUSED)
{
    write_file("step.h", "#define STEP 1\n");
    g_autoptr(Editor) editor = editor_new();
    open_text(editor, "step.h", "#define STEP 32\n");
    expect_diagnostics(editor, "step.h", "");
    open_text(editor, "a.cl", STEPS);
    expect_diagnostics(editor, "a.cl", "2:uncoalesced ");
    replace_text(editor, "step.h", 2, "#define STEP 16\n");
    assert_contains(string_at(await_diagnostics(editor, "a.cl"), "diagnostics.0.message"),
                    "stride 16");
    notify_about(editor, "textDocument/didClose", "step.h");
    expect_diagnostics(editor, "a.cl", "");
}

static void a_finding_in_a_header_shows_there_and_at_the_call(void **state G_GNUC_UNUSED)
{
    write_file("far.h", FAR_HELPER(""));
    g_autoptr(Editor) editor = editor_new();
    open_text(editor, "a.cl", CALLS_FAR_IN("far.h", "a"));
    const json_t *at_call =
        value_at(expect_diagnostics(editor, "a.cl", "2:uncoalesced "), "diagnostics.0");
    assert_contains(string_at(at_call, "message"), "in far.h:2: ");
    assert_string_equal(string_at(at_call, "relatedInformation.0.location.uri"),
                        uri_of(editor, "far.h"));
    expect_diagnostics(editor, "far.h", "1:uncoalesced ");
    assert_contains(
        string_at(await_result(editor, ask_about(editor, "hover", "far.h", "1:9", NULL)),
                  "contents.value"),
        "stride 32");

    open_text(editor, "b.cl", CALLS_FAR_IN("far.h", "b"));
    expect_diagnostics(editor, "far.h", "1:uncoalesced ");
    notify_about(editor, "textDocument/didClose", "a.cl");
    expect_diagnostics(editor, "far.h", "1:uncoalesced ");
    notify_about(editor, "textDocument/didClose", "b.cl");
    expect_diagnostics(editor, "far.h", "");
}

static void a_finding_with_no_call_shows_at_the_include_that_leads_to_it(void **state G_GNUC_UNUSED)
{
    write_file("sub/inner.h", LACKS_CONST);
    write_file("outer.h", "#include \"sub/inner.h\"\n");
    g_autoptr(Editor) editor = editor_new();
    open_text(editor, "a.cl", CLEAN "#include \"outer.h\"\n");
    assert_range(
        value_at(expect_diagnostics(editor, "a.cl", "1:missing-const "), "diagnostics.0.range"),
        "1:9-1:18");
}

static void a_header_that_nothing_includes_is_linted_alone(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_new();
    open_text(editor, "alone.clh", "int broken(global int *a) { return *a + ; }\n");
    expect_diagnostics(editor, "alone.clh", "0:compile-error ");
}

static void the_configuration_may_come_change_and_go(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_new();
    open_text(editor, "sub/a.cl", LACKS_CONST);
    expect_diagnostics(editor, "sub/a.cl", "0:missing-const ");
    write_file(".cllint.ini", "[cllint]\ndisable = missing-const\n");
    expect_diagnostics(editor, "sub/a.cl", "");
    write_file(".cllint.ini", "[cllint]\ncolour = red\n");
    expect_diagnostics(editor, "sub/a.cl", "0:configuration 0:missing-const ");
    assert_contains(string_at(await_call(editor, "window/showMessage"), "message"), "colour");
    write_file(".cllint.ini", "[cllint]\nexclude = sub\n");
    expect_diagnostics(editor, "sub/a.cl", "");
    shell("rm .cllint.ini");
    expect_diagnostics(editor, "sub/a.cl", "0:missing-const ");
}

static void flags_option_sets_and_suppressions_apply(void **state G_GNUC_UNUSED)
{
    write_file("compile_flags.txt", "-DFROM_FILE\n");
    write_file(".cllint.ini", "[cllint]\noption-set = -DONE\noption-set = -DTWO\n");
    g_autoptr(Editor) editor = SPAWN_EDITOR("-DFROM_FLAG", "--no-guess");
    editor_initialize(editor, "{}");
    open_text(editor, "a.cl",
              "#if !defined(FROM_FILE) || !defined(FROM_FLAG)\n#error options\n#elif "
              "defined(ONE)\n" LACKS_CONST "#else\n" LACKS_CONST
              "#endif\n// cllint-disable-next-line missing-const\n" LACKS_CONST_IN("quiet"));
    expect_diagnostics(editor, "a.cl", "3:missing-const 6:missing-const ");
}

static void a_baseline_applies(void **state G_GNUC_UNUSED)
{
    write_file("a.cl", LACKS_CONST);
    shell("cllint --write-baseline known.json");
    g_autoptr(Editor) editor = SPAWN_EDITOR("--baseline=known.json");
    editor_initialize(editor, "{}");
    open_text(editor, "a.cl", LACKS_CONST LACKS_CONST_IN("fresh"));
    expect_diagnostics(editor, "a.cl", "2:missing-const ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_header_that_changes_on_disk_is_noticed_unasked),
        FOLDER_TEST(a_missing_header_is_noticed_when_it_comes),
        FOLDER_TEST(an_editor_that_can_watch_files_is_asked_to),
        FOLDER_TEST(an_open_header_counts_as_it_is_in_the_editor),
        FOLDER_TEST(a_finding_in_a_header_shows_there_and_at_the_call),
        FOLDER_TEST(a_finding_with_no_call_shows_at_the_include_that_leads_to_it),
        FOLDER_TEST(a_header_that_nothing_includes_is_linted_alone),
        FOLDER_TEST(the_configuration_may_come_change_and_go),
        FOLDER_TEST(flags_option_sets_and_suppressions_apply),
        FOLDER_TEST(a_baseline_applies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
