// The files that an analysis read or looked for, and their state on disk at that time.
#pragma once

#include <glib.h>
#include <stdbool.h>

// A table from each file's key to its state.
GHashTable *dependencies_new(void);

// The time by the clock that dates files.
gint64 file_clock(void);

// Notes the present state of the file with this key. False if it changed at or after `since`, so
// that what was read of it may be older.
bool dependencies_add(GHashTable *dependencies, const char *key, gint64 since);

// Whether any file has changed. Their present state is noted.
bool dependencies_refresh(GHashTable *dependencies);

// A key is the one spelling of a file's URI. The caller frees these.
char *key_of_path(const char *path);
char *path_of_key(const char *key);
