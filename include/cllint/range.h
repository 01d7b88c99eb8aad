// A stretch of source text. Lines and byte columns start at 1, and the end column is exclusive.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *path; // as shown to the user
    unsigned line, column;
    unsigned end_line, end_column;
} Range;

// Orders by path, then by where the ranges start.
int range_compare(Range a, Range b);
bool range_contains(Range outer, Range inner);

// A table whose keys point to ranges, of which those that start at one place are equal.
GHashTable *range_set_new(void);
