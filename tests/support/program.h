// For tests that use cllint as its users do: files in a fresh folder, and the real program.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

typedef struct {
    char *out;
    char *err;
    int status;
} Outcome;

// Open files to stand in for the program's streams; 0 for empty input and for captured output.
typedef struct {
    int input;
    int output;
} Streams;

// `words` is null-terminated. The test fails if a signal ends the program.
Outcome *run_program(Streams streams, const char *const *words);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

#define CLLINT_WITH(streams, ...) run_program(streams, (const char *const[]){__VA_ARGS__, NULL})
#define CLLINT(...) CLLINT_WITH((Streams){0}, __VA_ARGS__)

// A test that runs with an empty working directory of its own.
#define FOLDER_TEST(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)
int enter_folder(void **state);
int leave_folder(void **state);

// Makes the folders of `path` too.
void write_file(const char *path, const char *text);
