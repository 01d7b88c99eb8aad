// What the Markdown and HTML reports show, gathered as one JSON document. It is a list of sections,
// one for each kernel and one for each file's findings outside kernels, so neither report has to
// match findings to kernels.
#pragma once

#include "cllint/output.h"

#include <jansson.h>

// The steps of a Format. `Output.state` is the document.
void review_begin(Output *output);
char *review_describe_file(const Output *output, const Program *program);
void review_add_file(Output *output, const char *description, const Finding *findings,
                     size_t count);
void review_add_failure(Output *output, const char *path, const char *message);

// Adds the changes and ranks the sections by waste. The caller owns the document.
json_t *review_finish(Output *output);

// By errors, then by warnings, then by notes; the section with more goes first.
int compare_section_findings(const json_t *a, const json_t *b);

// Keeps equal sections in their order.
void sort_sections(json_t *review, int (*compare)(const json_t *, const json_t *));
