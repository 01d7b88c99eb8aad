// The protocol's places: lines from 0, and characters in the units that the editor counts.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef enum { ENCODING_UTF16, ENCODING_UTF8 } Encoding;

typedef struct {
    json_int_t line, character;
} Position;

typedef struct {
    Position start, end;
} Span;

// False unless `value` is a Position, or a Range that does not run backwards.
bool read_position(json_t *value, Position *position);
bool read_span(json_t *value, Span *span);
json_t *span_json(Span span);

int position_compare(Position a, Position b);
bool spans_touch(Span a, Span b);

// A byte that is no UTF-8 counts as one character.
size_t count_units(const char *text, size_t length, Encoding encoding);

// A place past the end of its line, or of the text, is that end.
size_t position_offset(const GString *text, Position position, Encoding encoding);
