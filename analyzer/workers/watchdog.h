// Keeps one worker process within its time, memory and stack. Clang cannot be interrupted, so a
// worker that passes a limit ends itself, with an exit status that names the limit.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    double seconds;
    uint64_t memory_bytes;
} Limits;

// Call once in a new worker, before it uses Clang.
void confine_worker(void);

// The limits count from the start of a watch to its end.
void watch_start(Limits limits);
void watch_end(void);

// Why a worker ended, from its status as waitpid gives it.
char *describe_worker_end(int wait_status, Limits limits);
