// Turns models and findings into bytes for the user. A format only appends to a buffer, so it
// does not know where the bytes go.
#pragma once

#include "cllint/finding.h"
#include "cllint/model.h"

#include <glib.h>

typedef struct {
    GString *text; // made, and not yet written
    const Device *device;
    bool color;
    bool show_arguments;
    void *state; // the format's own, from `begin` to `end`
} Output;

// Every step but `add_file` may be null. No step keeps what it is given.
typedef struct {
    const char *name;
    void (*begin)(Output *output);
    void (*add_file)(Output *output, const Program *program, const Finding *findings, size_t count);
    void (*add_failure)(Output *output, const char *path, const char *message);
    void (*end)(Output *output);
} Format;

extern const Format text_format;
extern const Format json_format;

// Null if there is no such format.
const Format *format_find(const char *name);
