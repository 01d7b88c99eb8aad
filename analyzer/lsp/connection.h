// JSON-RPC on standard input and output. Output is queued, so that an editor that is busy writing
// cannot stop the server from reading.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef enum {
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_UNKNOWN_METHOD = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_CANCELLED = -32800,
    ERROR_CONTENT_MODIFIED = -32801,
} ErrorCode;

typedef struct {
    int input, output;
    GString *received;
    GString *unsent;
    size_t taken, sent; // of those two
    bool is_closed;
    int request_count;
} Connection;

// Takes over the two streams, so that neither a stray print nor an #include can disturb them.
Connection connection_open(void);
void connection_close(Connection *connection); // sends what is queued

// Call these when poll says that they will not wait.
void connection_read(Connection *connection);
void connection_write(Connection *connection);

// Null if no whole message is left. Bytes that are no message get their error here.
json_t *connection_next_message(Connection *connection);

// These take over `result` and `params`. `id` and `params` may be null.
void send_result(Connection *connection, json_t *id, json_t *result);
void send_error(Connection *connection, json_t *id, ErrorCode code, const char *message);
void send_notification(Connection *connection, const char *method, json_t *params);
void send_request(Connection *connection, const char *method, json_t *params);
