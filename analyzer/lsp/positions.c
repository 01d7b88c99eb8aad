#include "lsp/positions.h"

enum { LONGEST_CHARACTER = 4 }; // in bytes; UTF-16 needs two units for these

bool read_position(json_t *value, Position *position)
{
    return json_unpack(value, "{sI sI}", "line", &position->line, "character",
                       &position->character) == 0 &&
           position->line >= 0 && position->character >= 0;
}

bool read_span(json_t *value, Span *span)
{
    return read_position(json_object_get(value, "start"), &span->start) &&
           read_position(json_object_get(value, "end"), &span->end) &&
           position_compare(span->start, span->end) <= 0;
}

json_t *span_json(Span span)
{
    return json_pack("{s{sI sI} s{sI sI}}", "start", "line", span.start.line, "character",
                     span.start.character, "end", "line", span.end.line, "character",
                     span.end.character);
}

int position_compare(Position a, Position b)
{
    if (a.line != b.line)
        return a.line < b.line ? -1 : 1;
    return (a.character > b.character) - (a.character < b.character);
}

bool spans_touch(Span a, Span b)
{
    return position_compare(a.start, b.end) <= 0 && position_compare(b.start, a.end) <= 0;
}

static size_t character_bytes(const char *text, size_t length)
{
    bool is_valid = g_unichar_validate(g_utf8_get_char_validated(text, (gssize)length));
    return is_valid ? (size_t)(g_utf8_next_char(text) - text) : 1;
}

static size_t units_of(size_t bytes, Encoding encoding)
{
    return encoding == ENCODING_UTF8 ? bytes : 1U + (bytes == LONGEST_CHARACTER);
}

size_t count_units(const char *text, size_t length, Encoding encoding)
{
    size_t units = 0;
    for (size_t at = 0; at < length;) {
        size_t bytes = character_bytes(text + at, length - at);
        units += units_of(bytes, encoding);
        at += bytes;
    }
    return units;
}

size_t position_offset(const GString *text, Position position, Encoding encoding)
{
    const char *bytes = text->str;
    size_t at = 0;
    for (json_int_t line = 0; line < position.line && at < text->len; at++)
        line += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n');
    for (json_int_t units = 0;
         units < position.character && at < text->len && bytes[at] != '\n' && bytes[at] != '\r';) {
        size_t size = character_bytes(bytes + at, text->len - at);
        units += (json_int_t)units_of(size, encoding);
        at += size;
    }
    return at;
}
