// Checks each message, and passes it to what handles it in the server's present phase.
#include "lsp/state.h"
#include "output/json_values.h"

#include <string.h>

static void cancel_request(Server *server, json_t *params)
{
    cancel_query(server, json_object_get(params, "id"));
}

static const struct {
    const char *method;
    Notified *handle;
} notifications[] = {
    {"initialized", register_watchers},
    {"textDocument/didOpen", open_document},
    {"textDocument/didChange", change_document},
    {"textDocument/didSave", save_document},
    {"textDocument/didClose", close_document},
    {"workspace/didChangeWatchedFiles", note_watched_files},
    {"workspace/didChangeConfiguration", recheck_all},
    {"$/cancelRequest", cancel_request},
};

static void handle_notification(Server *server, const char *method, json_t *params)
{
    server->must_exit = strcmp(method, "exit") == 0;
    for (size_t i = 0; server->phase == PHASE_RUNNING && i < G_N_ELEMENTS(notifications); i++)
        if (strcmp(method, notifications[i].method) == 0)
            notifications[i].handle(server, params);
}

static void handle_first_request(Server *server, const char *method, json_t *id, json_t *params)
{
    if (strcmp(method, "initialize") != 0) {
        send_error(&server->connection, id, ERROR_NOT_INITIALIZED, "initialize must come first");
    } else if (!json_is_object(params)) {
        send_error(&server->connection, id, ERROR_INVALID_PARAMS, "initialize needs parameters");
    } else {
        send_result(&server->connection, id, initialize(server, params));
        server->phase = PHASE_RUNNING;
    }
}

static void handle_request(Server *server, const char *method, json_t *id, json_t *params)
{
    Connection *connection = &server->connection;
    if (server->phase == PHASE_NEW) {
        handle_first_request(server, method, id, params);
    } else if (server->phase == PHASE_SHUT_DOWN) {
        send_error(connection, id, ERROR_INVALID_REQUEST, "the server has been shut down");
    } else if (strcmp(method, "initialize") == 0) {
        send_error(connection, id, ERROR_INVALID_REQUEST, "the server is initialized already");
    } else if (strcmp(method, "shutdown") == 0) {
        stop_all_work(server);
        server->phase = PHASE_SHUT_DOWN;
        send_result(connection, id, json_null());
    } else if (!ask_query(server, method, id, params)) {
        g_autofree char *message = g_strdup_printf("unknown method '%s'", method);
        send_error(connection, id, ERROR_UNKNOWN_METHOD, message);
    }
}

void handle_message(Server *server, json_t *message)
{
    const char *method = get_string(message, "method");
    json_t *id = json_object_get(message, "id");
    json_t *params = json_object_get(message, "params");
    bool has_valid_id = json_is_number(id) || json_is_string(id);
    // Nothing depends on the editor's answers to our own requests.
    if (!method && (json_object_get(message, "result") || json_object_get(message, "error")))
        return;
    if (!method || (id && !has_valid_id) || g_strcmp0(get_string(message, "jsonrpc"), "2.0") != 0)
        send_error(&server->connection, has_valid_id ? id : NULL, ERROR_INVALID_REQUEST,
                   "this is no JSON-RPC 2.0 request or notification");
    else if (id)
        handle_request(server, method, id, params);
    else
        handle_notification(server, method, params);
}
