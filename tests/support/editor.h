// An editor's side of the protocol, for tests of `cllint --lsp`. JSON is written with ` for ".
// A document is named by its path from the working directory, or by a URI.
#pragma once

#include "support/program.h"

#include <jansson.h>

typedef struct {
    GPid process;
    int input, output, errors;
    GString *received;
    json_t *unread; // messages that nothing has asked for yet
    json_t *kept;   // owns all the values that the functions below return
    int request_count;
} Editor;

// `options` is null-terminated. The server is not initialized.
Editor *editor_spawn(const char *const *options);
#define SPAWN_EDITOR(...) editor_spawn((const char *const[]){__VA_ARGS__, NULL})

// Returns the server's capabilities.
json_t *editor_initialize(Editor *editor, const char *params);

// A server with no options, for an editor with no capabilities.
Editor *editor_new(void);

// Waits for the server to end, frees the editor, and returns the exit status.
int editor_wait(Editor *editor);

// Shuts the server down, which must end cleanly.
void editor_quit(Editor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Editor, editor_quit)

const char *uri_of(Editor *editor, const char *name);

void send_bytes(Editor *editor, const char *bytes);
void send_body(Editor *editor, const char *body);
void notify(Editor *editor, const char *method, const char *format, ...) G_GNUC_PRINTF(3, 4);
int request(Editor *editor, const char *method, const char *format, ...) G_GNUC_PRINTF(3, 4);

void open_text(Editor *editor, const char *name, const char *text); // as version 1
void replace_text(Editor *editor, const char *name, int version, const char *text);
// `range` is "line:character-line:character", as everywhere here.
void edit_text(Editor *editor, const char *name, int version, const char *range, const char *text);
void notify_about(Editor *editor, const char *method, const char *name);

// Sends "textDocument/`what`" with a range, the position at its start, and the `only` of a context.
int ask_about(Editor *editor, const char *what, const char *name, const char *range,
              const char *only);

json_t *await_response(Editor *editor, int id); // 0 stands for a null id
json_t *await_result(Editor *editor, int id);
json_t *await_call(Editor *editor, const char *method); // its parameters
json_t *await_diagnostics(Editor *editor, const char *name);
void expect_error(Editor *editor, int id, int code);

// Checks the next diagnostics of a document, each as "line:code ", and returns their parameters.
json_t *expect_diagnostics(Editor *editor, const char *name, const char *expected);

// `path` is names and indices with dots between them. The test fails if there is no such value.
json_t *value_at(const json_t *value, const char *path);
const char *string_at(const json_t *value, const char *path);
void assert_range(const json_t *range, const char *expected);

// `text`, which is ASCII or counted in UTF-16, after the edits of a code action.
const char *apply_action(Editor *editor, const json_t *action, const char *name, const char *text);

// A kernel whose analysis never ends: Clang waits on a pipe.
const char *endless_text(void);
