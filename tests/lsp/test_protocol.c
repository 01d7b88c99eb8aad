// The server's life, its errors, and analyses that fail or never end.
#include "support/editor.h"

#include <unistd.h>

static void it_names_what_it_can_do(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = SPAWN_EDITOR("--stdio");
    const json_t *abilities = editor_initialize(editor, "{`capabilities`: {}}");
    assert_string_equal(string_at(abilities, "positionEncoding"), "utf-16");
    assert_int_equal(json_integer_value(value_at(abilities, "textDocumentSync.change")), 2);
    assert_string_equal(string_at(abilities, "codeActionProvider.codeActionKinds.1"),
                        "source.fixAll");
    assert_true(json_is_true(value_at(abilities, "hoverProvider")));
    assert_true(json_is_true(value_at(abilities, "inlayHintProvider")));
    assert_true(json_is_true(value_at(abilities, "documentSymbolProvider")));
}

static void each_phase_refuses_what_does_not_belong_in_it(void **state G_GNUC_UNUSED)
{
    Editor *editor = SPAWN_EDITOR(NULL);
    open_text(editor, "early.cl", LACKS_CONST);
    expect_error(editor, ask_about(editor, "hover", "early.cl", "0:0", NULL), -32002);
    expect_error(editor, request(editor, "initialize", "null"), -32602);
    editor_initialize(editor, "{}");
    expect_error(editor, request(editor, "initialize", "{}"), -32600);
    assert_int_equal(json_array_size(await_result(
                         editor, ask_about(editor, "documentSymbol", "early.cl", "0:0", NULL))),
                     0);
    await_result(editor, request(editor, "shutdown", "null"));
    expect_error(editor, ask_about(editor, "hover", "early.cl", "0:0", NULL), -32600);
    notify(editor, "exit", "null");
    assert_int_equal(editor_wait(editor), 0);
}

static void an_end_without_a_shutdown_is_status_1(void **state G_GNUC_UNUSED)
{
    Editor *editor = editor_new();
    notify(editor, "exit", "null");
    assert_int_equal(editor_wait(editor), 1);

    editor = editor_new();
    open_text(editor, "slow.cl", endless_text());
    send_bytes(editor, "Content-Length: 100\r\n\r\n{");
    close(editor->input);
    editor->input = -1;
    assert_int_equal(editor_wait(editor), 1);
}

static void a_malformed_message_gets_its_error_and_costs_no_other(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_new();
    const char *const unreadable[] = {"{`jsonrpc`: ", "", "`\xFF`"};
    for (size_t i = 0; i < G_N_ELEMENTS(unreadable); i++) {
        send_body(editor, unreadable[i]);
        expect_error(editor, 0, -32700);
    }
    send_bytes(editor, "Content-Length: many\r\n\r\n{}");
    expect_error(editor, 0, -32700);
    const char *const invalid[] = {"[]", "7", "{}", "{`jsonrpc`: `2.0`, `method`: 1}",
                                   "{`jsonrpc`: `2.0`, `method`: `shutdown`, `id`: {}}"};
    for (size_t i = 0; i < G_N_ELEMENTS(invalid); i++) {
        send_body(editor, invalid[i]);
        expect_error(editor, 0, -32600);
    }
    send_body(editor, "{`jsonrpc`: `2.0`, `id`: 900}");
    expect_error(editor, 900, -32600);
    expect_error(editor, request(editor, "textDocument/rename", "{}"), -32601);
    expect_error(editor, request(editor, "textDocument/hover", "[]"), -32602);
    expect_error(
        editor,
        request(editor, "textDocument/hover",
                "{`textDocument`: {`uri`: `a:b`}, `position`: {`line`: -1, `character`: 0}}"),
        -32602);
    expect_error(editor, ask_about(editor, "codeAction", "a.cl", "3:0-1:0", NULL), -32602);

    notify(editor, "$/unknown", "{}");
    notify(editor, "textDocument/didOpen", "{`textDocument`: 3}");
    notify(editor, "textDocument/didClose", "null");
    replace_text(editor, "never-opened.cl", 2, CLEAN);
    send_body(editor, "{`jsonrpc`: `2.0`, `id`: 1, `result`: null}");
    open_text(editor, "a.cl", LACKS_CONST);
    expect_diagnostics(editor, "a.cl", "0:missing-const ");
    assert_contains(string_at(await_call(editor, "window/logMessage"), "message"), "didOpen");
    assert_int_equal(json_array_size(editor->unread), 0);
}

static void an_editor_may_write_much_before_it_reads(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_new();
    for (int i = 0; i < 5000; i++)
        request(editor, "unknown", "{}");
    for (int id = 2; id <= editor->request_count; id++)
        expect_error(editor, id, -32601);
}

static void an_endless_analysis_holds_up_nothing(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = SPAWN_EDITOR("--timeout=500");
    editor_initialize(editor, "{}");
    open_text(editor, "slow.cl", endless_text());
    open_text(editor, "a.cl", LACKS_CONST);
    expect_diagnostics(editor, "a.cl", "0:missing-const ");
    assert_ptr_equal(await_result(editor, ask_about(editor, "hover", "slow.cl", "0:0", NULL)),
                     json_null());

    int id = ask_about(editor, "hover", "slow.cl", "0:0", NULL);
    notify(editor, "$/cancelRequest", "{`id`: %d}", id);
    expect_error(editor, id, -32800);
    id = ask_about(editor, "codeAction", "slow.cl", "0:0", NULL);
    replace_text(editor, "slow.cl", 2, LACKS_CONST);
    expect_error(editor, id, -32801);
    expect_diagnostics(editor, "slow.cl", "0:missing-const ");
}

static void a_limit_or_a_crash_is_shown_and_outlived(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = SPAWN_EDITOR("--timeout=5");
    editor_initialize(editor, "{}");
    open_text(editor, "a.cl", endless_text());
    assert_contains(
        string_at(expect_diagnostics(editor, "a.cl", "0:not-linted "), "diagnostics.0.message"),
        "it took longer than 5 s");

    g_autofree char *negations = g_strnfill(500000, '!');
    g_autofree char *deep =
        g_strdup_printf("kernel void k(global int *a) { *a = %s*a; }", negations);
    replace_text(editor, "a.cl", 2, deep);
    assert_contains(
        string_at(expect_diagnostics(editor, "a.cl", "0:not-linted "), "diagnostics.0.message"),
        "stack overflowed");
    replace_text(editor, "a.cl", 3, LACKS_CONST);
    expect_diagnostics(editor, "a.cl", "0:missing-const ");
}

static void it_refuses_the_options_of_a_run(void **state G_GNUC_UNUSED)
{
    expect_refusal(CLLINT("--lsp", "a.cl"),
                   "cllint: --lsp takes no path; the editor names the files\n");
    expect_refusal(CLLINT("--lsp", "--fix"), "cllint: --lsp cannot go with --fix, --diff, "
                                             "--write-baseline, --changed-since or --output\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(it_names_what_it_can_do),
        FOLDER_TEST(each_phase_refuses_what_does_not_belong_in_it),
        FOLDER_TEST(an_end_without_a_shutdown_is_status_1),
        FOLDER_TEST(a_malformed_message_gets_its_error_and_costs_no_other),
        FOLDER_TEST(an_editor_may_write_much_before_it_reads),
        FOLDER_TEST(an_endless_analysis_holds_up_nothing),
        FOLDER_TEST(a_limit_or_a_crash_is_shown_and_outlived),
        FOLDER_TEST(it_refuses_the_options_of_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
