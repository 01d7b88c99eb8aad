// Chooses the functions of headers whose bodies a parse can pass over: those that this thread has
// compiled without an error after the very same text, and that the file does not call.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Skipper Skipper;

// For one parse. `main_text` must outlive it.
Skipper *skipper_new(const char *path, const char *main_text, const char *const *arguments,
                     size_t argument_count);
void skipper_free(Skipper *skipper);

// The preprocessor's way through the files, of which the first is the main one.
void skipper_enter_file(Skipper *skipper, const char *name, const char *text, size_t length);
void skipper_pass_include(Skipper *skipper, size_t offset); // whether or not a file is entered
void skipper_leave_file(Skipper *skipper);

// The parser stands at a function's body. True if it is to be passed over.
bool skipper_begin_body(Skipper *skipper, const char *function, bool is_kernel);
// What that body, or a declaration outside all functions, names.
void skipper_note_callee(Skipper *skipper, const char *callee);
// That body may go on in another file, which the text before it does not show.
void skipper_note_split_body(Skipper *skipper);
void skipper_end_declaration(Skipper *skipper);

// The file can reach functions without naming them.
void skipper_note_alias(Skipper *skipper);

typedef enum {
    SKIPPED_NOTHING,
    SKIPPED_WELL,
    SKIPPED_TOO_MUCH, // parse again; a new skipper has learnt from this
    SKIPPED_IN_VAIN,  // parse again without a skipper
} SkipOutcome;

// Once, after the parse.
SkipOutcome skipper_finish(Skipper *skipper, bool has_errors);
