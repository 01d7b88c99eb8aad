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
    int errors;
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

// These make the folders of `path` too.
void write_file(const char *path, const char *text);
void write_bytes(const char *path, const char *bytes, size_t length);

// Checks the findings, each as "path:line:rule ", and the status, and frees the outcome.
void expect(Outcome *result, const char *findings, int status);

// Checks for exit status 2 with no output but `lines` on standard error, and frees the outcome.
void expect_refusal(Outcome *result, const char *lines);

void assert_contains(const char *text, const char *part);

// Kernels with no finding, with one warning on their first line, and with an error.
#define CLEAN "kernel void clean(global int *out) { out[get_global_id(0)] = 1; }\n"
#define LACKS_CONST_IN(name)                                  \
    "kernel void " name "(global int *in, global int *out)\n" \
    "{ out[get_global_id(0)] = in[get_global_id(0)]; }\n"
#define LACKS_CONST LACKS_CONST_IN("copy")
#define BROKEN "kernel void broken(global int *out) { out[0] = ; }\n"
