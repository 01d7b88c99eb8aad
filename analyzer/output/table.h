// Text in aligned columns.
#pragma once

#include <glib.h>

enum { MAX_COLUMNS = 9 };

typedef struct {
    const char *cells[MAX_COLUMNS]; // null after the last
} Row;

void append_table(GString *out, const Row *rows, size_t count);
