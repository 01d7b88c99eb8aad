// A forked process that answers one question after another, each within the limits.
#pragma once

#include "workers/watchdog.h"

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    Limits limits; // for each question
    // Runs in the worker, which sees `data` as it was when the worker started.
    GBytes *(*answer)(GBytes *question, void *data);
    void *data;
} Duty;

typedef struct {
    pid_t process; // 0 if none is running
    int socket;    // readable when the answer has come, or the worker has died
    bool is_busy;
    Limits limits;
} Worker;

// Starts the process if none is running. False, with `cause` set, if that fails.
bool worker_ask(Worker *worker, const Duty *duty, GBytes *question, char **cause);

// Waits for the answer. Null, with `cause` set, if the worker died; it can be asked again.
GBytes *worker_collect(Worker *worker, char **cause);

// Ends the process, if there is one, even in the middle of a question.
void worker_stop(Worker *worker);
