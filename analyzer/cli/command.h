// The command line from its words to its exit status.
#pragma once

typedef enum {
    EXIT_CLEAN = 0,    // nothing at or above --fail-on
    EXIT_FINDINGS = 1, // compile errors included
    EXIT_TROUBLE = 2,  // bad usage, an input that could not be linted, or output that was lost
} ExitStatus;

// `words` is null-terminated, and leaves out the program's name.
ExitStatus run_command(const char *const *words);
