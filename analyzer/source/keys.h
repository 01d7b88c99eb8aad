// The things that a user can state about a file. A key of .cllint.ini and the flag of the same
// name are one entry here, so they take the same values and give the same messages.
#pragma once

#include "cllint/settings.h"

typedef struct Statement Statement;

// From the widest section to the narrowest.
typedef enum { SCOPE_PROJECT, SCOPE_FILES, SCOPE_KERNEL } Scope;

typedef struct {
    const char *name;
    Scope narrowest_scope;
    bool takes_paths; // so quotes around its value hold one item together
    // Null for `exclude`, which chooses files and says nothing about how they are linted.
    bool (*apply)(Settings *settings, const Statement *statement, GError **error);
} Key;

struct Statement {
    const Key *key;
    const char *name; // as the user wrote it, for messages
    const char *value;
    const char *folder; // where relative paths start
    const char *kernel; // null for the whole file
};

// Null if there is no such key.
const Key *key_find(const char *name);

// The items of a value, which commas or spaces separate and quotes may hold together.
GStrv split_list(const char *value, GError **error);
