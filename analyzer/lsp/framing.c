#include "lsp/framing.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { MAX_HEADER_BYTES = 1 << 16, MAX_BODY_BYTES = 1 << 28 };

static const char length_name[] = "Content-Length:";

// The offset after the first empty line, or 0.
static size_t find_body(const char *bytes, size_t length)
{
    for (size_t i = 1; i < length; i++)
        if (bytes[i] == '\n' &&
            (bytes[i - 1] == '\n' || (i > 1 && bytes[i - 1] == '\r' && bytes[i - 2] == '\n')))
            return i + 1;
    return 0;
}

// These stop at the line feed that ends the header, at the latest.
static const char *skip_blanks(const char *text)
{
    while (*text == ' ' || *text == '\t' || *text == '\r')
        text++;
    return text;
}

static bool read_length(const char *value, size_t *length)
{
    const char *first = skip_blanks(value);
    const char *digit = first;
    for (*length = 0; g_ascii_isdigit(*digit) && *length <= MAX_BODY_BYTES; digit++)
        *length = *length * 10 + (size_t)(*digit - '0');
    return digit > first && *length <= MAX_BODY_BYTES && *skip_blanks(digit) == '\n';
}

// The last one counts, since skipped bytes may hold the name too.
static bool find_length(const char *header, size_t size, size_t *length)
{
    size_t name_size = strlen(length_name);
    for (size_t end = size - 1; end >= name_size; end--)
        if (g_ascii_strncasecmp(header + end - name_size, length_name, name_size) == 0)
            return read_length(header + end, length);
    return false;
}

Frame next_frame(const char *bytes, size_t length)
{
    size_t body = find_body(bytes, MIN(length, MAX_HEADER_BYTES));
    size_t body_length = 0;
    // A sound header may have begun in the second half.
    if (body == 0 && length >= MAX_HEADER_BYTES)
        return (Frame){.kind = FRAME_MALFORMED, .end = MAX_HEADER_BYTES / 2};
    if (body > 0 && !find_length(bytes, body, &body_length))
        return (Frame){.kind = FRAME_MALFORMED, .end = body};
    if (body == 0 || body + body_length > length)
        return (Frame){.kind = FRAME_INCOMPLETE};
    return (Frame){FRAME_MESSAGE, body, body + body_length};
}
