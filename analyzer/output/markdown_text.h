// Puts any text into GitHub's Markdown so that it stays text. Long text is cut short.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Prose, which also holds inside an HTML element such as <summary>.
void append_markdown_text(GString *out, const char *text);

void append_code_span(GString *out, const char *text, bool is_in_table);

// Adds `text` after `prefix` to the body of a code block.
void append_code_line(GString *body, const char *prefix, const char *text);

// The block is indented to stand in a list item.
void append_code_block(GString *out, const char *language, const char *body);
