// Text that is safe to show. File names, messages and source may hold any bytes, and a terminal
// would obey some of them, so those are spelled out: \x1B, or <U+202E>.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The parameters of ECMA-48's "select graphic rendition".
#define STYLE_BOLD "1"
#define STYLE_RED "1;31"
#define STYLE_GREEN "1;32"
#define STYLE_MAGENTA "1;35"
#define STYLE_CYAN "1;36"

// Appends the character at `*text`, and steps past it. Returns how many columns it fills.
size_t append_character(GString *out, const char **text);

void append_printable(GString *out, const char *text);

// As append_printable, in `style` if `color` is set.
void append_styled(GString *out, bool color, const char *style, const char *text);

void append_repeated(GString *out, char character, size_t count);

// How many columns append_printable fills with `text`.
size_t printable_width(const char *text);
