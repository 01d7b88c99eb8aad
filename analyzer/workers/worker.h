// A forked process that answers one request after another, each within the limits.
#pragma once

#include "workers/watchdog.h"

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    Limits limits; // for each request
    // Runs in the worker, which sees `data` as it was when the worker started.
    GBytes *(*respond)(GBytes *request, void *data);
    void *data;
} RequestHandler;

typedef struct {
    pid_t process; // 0 if none is running
    int socket;    // readable when the response has come, or the worker has died
    bool is_busy;
    Limits limits;
} Worker;

// Starts the process if none is running. False, with `cause` set, if that fails.
bool worker_send(Worker *worker, const RequestHandler *handler, GBytes *request, char **cause);

// Waits for the response. Null, with `cause` set, if the worker died; it can be asked again.
GBytes *worker_receive(Worker *worker, char **cause);

// Tells an idle process to end, and does not wait for it as worker_stop still must.
void worker_dismiss(const Worker *worker);

// Ends the process, if there is one, even in the middle of a request.
void worker_stop(Worker *worker);
