// Reads the command line, on which cllint's options mix with those of clBuildProgram.
#pragma once

#include "cllint/output.h"
#include "cllint/settings.h"

#include <glib.h>

typedef struct {
    GStrv paths; // never empty
    char *stdin_filename;
    Settings *settings;
    const Format *format;
    bool color;
    Severity fail_on;
    bool never_fail;
    const Rule *rule_to_explain;
    gboolean show_arguments;
    gboolean no_guess;
    gboolean list_devices;
    gboolean list_rules;
    gboolean show_help;
    gboolean show_version;
} Options;

// `words` is null-terminated, and leaves out the program's name. Null on bad usage.
Options *options_parse(const char *const *words, GError **error);
void options_free(Options *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Options, options_free)

void append_help(GString *out);
