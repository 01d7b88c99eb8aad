// The library's front door: one file's text in, its model and findings out.
#pragma once

#include "cllint/arena.h"
#include "cllint/finding.h"
#include "cllint/model.h"
#include "cllint/settings.h"

#include <glib.h>

typedef struct {
    const char *path; // as in ranges
    const char *text; // without a byte order mark
    size_t length;
} FileText;

typedef struct {
    Arena *arena; // owns all the rest
    Program program;
    const Finding *findings; // in their fixed order
    size_t finding_count;
    const FileText *files; // the linted one, then all that were read for it
    size_t file_count;
} Report;

// `path` names the text in findings and anchors its includes; no such file need exist.
Report *lint_text(const char *path, const char *text, size_t length, const Settings *settings);

// Null, with `error` set, if the file cannot be read.
Report *lint_file(const char *path, const Settings *settings, GError **error);

void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)
