// Runs numbered tasks in forked processes, and hands back their responses in order. A worker takes
// task after task; one that dies costs only its task, and is replaced.
#pragma once

#include "workers/watchdog.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    unsigned worker_count; // 0 does the tasks in this process, for a caller that is a worker itself
    Limits limits;         // for each task
} PoolOptions;

typedef struct {
    unsigned task_count;
    void *data;
    // Runs in a worker, which sees `data` as it was when the worker started.
    GBytes *(*perform)(unsigned task, void *data);
    // `response` is null if the worker died, and then `cause` says why. Returns false to stop.
    bool (*receive)(unsigned task, GBytes *response, const char *cause, void *data);
    // Called before each wait for a worker. May be null.
    void (*show_progress)(unsigned finished, void *data);
    // A measure of how long the task will take, such as its file's bytes. May be null.
    size_t (*size_of)(unsigned task, void *data);
} Work;

// False if `receive` asked to stop. No worker outlives the call.
bool run_in_workers(const Work *work, PoolOptions options);
