// Strings without a kernel that define what the kernels of other strings use.
#pragma once

#include "embedded/shape.h"

typedef struct Libraries Libraries;

// `budget` bounds the bytes that are put in front of all programs together.
Libraries *libraries_new(size_t budget);
void libraries_free(Libraries *libraries);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Libraries, libraries_free)

// The snippet is borrowed.
void libraries_add(Libraries *libraries, const Snippet *snippet, const Shape *shape);

// Appends to `program` each library that alone defines a name which `user` needs.
void libraries_supply(Libraries *libraries, const Snippet *user, const Shape *shape,
                      Snippet *program);
