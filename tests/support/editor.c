#include "support/editor.h"

#include "lsp/document.h"
#include "lsp/framing.h"
#include "output/json_values.h"

#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GIVE_UP_MILLISECONDS = 120 * 1000 };

static json_t *keep(Editor *editor, json_t *value)
{
    assert_int_equal(json_array_append_new(editor->kept, value), 0);
    return value;
}

Editor *editor_spawn(const char *const *options)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, CLLINT_PROGRAM, "--lsp", NULL);
    g_strv_builder_addv(builder, (const char **)options);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    Editor *editor = g_new(Editor, 1);
    *editor =
        (Editor){.received = g_string_new(NULL), .unread = json_array(), .kept = json_array()};
    assert_true(g_spawn_async_with_pipes(NULL, command, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                         &editor->process, &editor->input, &editor->output,
                                         &editor->errors, NULL));
    return editor;
}

json_t *editor_initialize(Editor *editor, const char *params)
{
    json_t *result = await_result(editor, request(editor, "initialize", "%s", params));
    notify(editor, "initialized", "{}");
    return value_at(result, "capabilities");
}

Editor *editor_new(void)
{
    Editor *editor = SPAWN_EDITOR(NULL);
    editor_initialize(editor, "{`rootUri`: null, `capabilities`: {}}");
    return editor;
}

// False at the end of the stream.
static bool read_more(int stream, GString *text)
{
    char bytes[4096];
    assert_int_equal(
        poll(&(struct pollfd){.fd = stream, .events = POLLIN}, 1, GIVE_UP_MILLISECONDS), 1);
    ssize_t count = read(stream, bytes, sizeof bytes);
    g_string_append_len(text, bytes, MAX(count, 0));
    return count > 0;
}

int editor_wait(Editor *editor)
{
    // A worker's leak shows only here.
    g_autoptr(GString) errors = g_string_new(NULL);
    while (read_more(editor->errors, errors))
        continue;
    assert_string_equal(errors->str, "");
    int status = 0;
    assert_int_equal(waitpid(editor->process, &status, 0), editor->process);
    assert_true(WIFEXITED(status));
    if (editor->input >= 0)
        close(editor->input);
    close(editor->output);
    close(editor->errors);
    g_string_free(editor->received, true);
    json_decref(editor->unread);
    json_decref(editor->kept);
    g_free(editor);
    return WEXITSTATUS(status);
}

void editor_quit(Editor *editor)
{
    const json_t *result = await_result(editor, request(editor, "shutdown", "null"));
    assert_true(json_is_null(result));
    notify(editor, "exit", "null");
    assert_int_equal(editor_wait(editor), 0);
}

const char *uri_of(Editor *editor, const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    return json_string_value(keep(editor, json_string(strchr(name, ':') ? name : uri)));
}

void send_bytes(Editor *editor, const char *bytes)
{
    assert_int_equal(write(editor->input, bytes, strlen(bytes)), strlen(bytes));
}

void send_body(Editor *editor, const char *body)
{
    g_autofree char *frame = g_strdup_printf("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    send_bytes(editor, g_strdelimit(frame, "`", '"'));
}

void notify(Editor *editor, const char *method, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *params = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *body =
        g_strdup_printf("{`jsonrpc`: `2.0`, `method`: `%s`, `params`: %s}", method, params);
    send_body(editor, body);
}

int request(Editor *editor, const char *method, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *params = g_strdup_vprintf(format, values);
    va_end(values);
    notify(editor, method, "%s, `id`: %d", params, ++editor->request_count);
    return editor->request_count;
}

static char *quoted(Editor *editor, const char *text)
{
    return json_dumps(keep(editor, json_string(text)), JSON_ENCODE_ANY);
}

static Span parse_span(const char *range)
{
    g_auto(GStrv) words = g_strsplit_set(range, ":-", -1);
    json_int_t numbers[4] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers) && words[i]; i++)
        numbers[i] = g_ascii_strtoll(words[i], NULL, 10);
    Position start = {numbers[0], numbers[1]};
    return (Span){start, strchr(range, '-') ? (Position){numbers[2], numbers[3]} : start};
}

void open_text(Editor *editor, const char *name, const char *text)
{
    g_autofree char *string = quoted(editor, text);
    notify(editor, "textDocument/didOpen",
           "{`textDocument`: {`uri`: `%s`, `languageId`: `opencl`, `version`: 1, `text`: %s}}",
           uri_of(editor, name), string);
}

void edit_text(Editor *editor, const char *name, int version, const char *range, const char *text)
{
    json_t *change =
        json_pack("{so* ss}", "range", range ? span_json(parse_span(range)) : NULL, "text", text);
    g_autofree char *written = json_dumps(keep(editor, change), 0);
    notify(editor, "textDocument/didChange",
           "{`textDocument`: {`uri`: `%s`, `version`: %d}, `contentChanges`: [%s]}",
           uri_of(editor, name), version, written);
}

void replace_text(Editor *editor, const char *name, int version, const char *text)
{
    edit_text(editor, name, version, NULL, text);
}

void notify_about(Editor *editor, const char *method, const char *name)
{
    notify(editor, method, "{`textDocument`: {`uri`: `%s`}}", uri_of(editor, name));
}

int ask_about(Editor *editor, const char *what, const char *name, const char *range,
              const char *only)
{
    json_t *span = span_json(parse_span(range));
    json_t *params =
        json_pack("{s{ss} sO so s{s[] so*}}", "textDocument", "uri", uri_of(editor, name),
                  "position", value_at(span, "start"), "range", span, "context", "diagnostics",
                  "only", only ? json_pack("[s]", only) : NULL);
    g_autofree char *written = json_dumps(keep(editor, params), 0);
    g_autofree char *method = g_strconcat("textDocument/", what, NULL);
    return request(editor, method, "%s", written);
}

static void read_message(Editor *editor)
{
    GString *received = editor->received;
    Frame frame;
    while ((frame = next_frame(received->str, received->len)).kind == FRAME_INCOMPLETE)
        assert_true(read_more(editor->output, received));
    assert_true(frame.kind == FRAME_MESSAGE && g_str_has_prefix(received->str, "Content-Length: "));
    json_t *message =
        keep(editor, json_loadb(received->str + frame.body, frame.end - frame.body, 0, NULL));
    assert_string_equal(string_at(message, "jsonrpc"), "2.0");
    json_array_append(editor->unread, message);
    g_string_erase(received, 0, (gssize)frame.end);
}

// The oldest unread message with this method and URI or, without a method, with this id.
static json_t *await(Editor *editor, const char *method, const char *uri, int id)
{
    for (size_t i = 0;; i++) {
        if (i == json_array_size(editor->unread))
            read_message(editor);
        json_t *message = json_array_get(editor->unread, i);
        if (g_strcmp0(get_string(message, "method"), method) == 0 &&
            g_strcmp0(get_string(json_object_get(message, "params"), "uri"), uri) == 0 &&
            (method || json_integer_value(value_at(message, "id")) == id)) {
            json_array_remove(editor->unread, i);
            return message;
        }
    }
}

json_t *await_response(Editor *editor, int id)
{
    return await(editor, NULL, NULL, id);
}

json_t *await_result(Editor *editor, int id)
{
    return value_at(await_response(editor, id), "result");
}

json_t *await_call(Editor *editor, const char *method)
{
    return json_object_get(await(editor, method, NULL, 0), "params");
}

json_t *await_diagnostics(Editor *editor, const char *name)
{
    return value_at(await(editor, "textDocument/publishDiagnostics", uri_of(editor, name), 0),
                    "params");
}

void expect_error(Editor *editor, int id, int code)
{
    assert_int_equal(json_integer_value(value_at(await_response(editor, id), "error.code")), code);
}

json_t *expect_diagnostics(Editor *editor, const char *name, const char *expected)
{
    json_t *params = await_diagnostics(editor, name);
    const json_t *list = value_at(params, "diagnostics");
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(list); i++)
        g_string_append_printf(
            found, "%u:%s ", get_integer(value_at(json_array_get(list, i), "range.start"), "line"),
            string_at(json_array_get(list, i), "code"));
    assert_string_equal(found->str, expected);
    return params;
}

json_t *value_at(const json_t *value, const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, ".", -1);
    json_t *found = (json_t *)value;
    for (char **name = names; *name; name++)
        found = json_is_array(found) ? json_array_get(found, g_ascii_strtoull(*name, NULL, 10))
                                     : json_object_get(found, *name);
    if (!found)
        fail_msg("there is no %s in %s", path, json_dumps(value, JSON_ENCODE_ANY));
    return found;
}

const char *string_at(const json_t *value, const char *path)
{
    const char *string = json_string_value(value_at(value, path));
    assert_non_null(string);
    return string;
}

void assert_range(const json_t *range, const char *expected)
{
    Span span = {0};
    assert_true(read_span((json_t *)range, &span));
    g_autofree char *found =
        g_strdup_printf("%lld:%lld-%lld:%lld", span.start.line, span.start.character, span.end.line,
                        span.end.character);
    assert_string_equal(found, expected);
}

const char *apply_action(Editor *editor, const json_t *action, const char *name, const char *text)
{
    const json_t *edits = json_object_get(value_at(action, "edit.changes"), uri_of(editor, name));
    Document *document = document_new("", "");
    g_string_assign(document->text, text);
    for (size_t i = json_array_size(edits); i-- > 0;) {
        const json_t *edit = json_array_get(edits, i);
        json_t *change = json_pack("{sO sO}", "range", value_at(edit, "range"), "text",
                                   value_at(edit, "newText"));
        assert_true(document_change(document, keep(editor, change), ENCODING_UTF16));
    }
    json_t *result = keep(editor, json_string(document->text->str));
    document_free(document);
    return json_string_value(result);
}

const char *endless_text(void)
{
    assert_int_equal(mkfifo("pipe.h", 0600), 0);
    return "#define NAME \"pipe.h\"\n#include NAME\n";
}
