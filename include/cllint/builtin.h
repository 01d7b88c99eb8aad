// What the built-in functions do with the pointers, images and pipes that they are given.
#pragma once

#include <stdbool.h>

typedef enum {
    EFFECT_READ = 1 << 0,
    EFFECT_WRITE = 1 << 1,
    EFFECT_ESCAPE = 1 << 2,        // the pointer went where it cannot be followed
    EFFECT_NEEDS_MUTABLE = 1 << 3, // a pointer to const would not compile
    EFFECT_NEEDS_GLOBAL = 1 << 4,  // a pointer to __constant would not compile
    EFFECT_USED = 1 << 5,
    EFFECT_UNLISTED = 1 << 6,        // accessed in a helper that was too big to inline
    EFFECT_BESIDE_INACTIVE = 1 << 7, // its function has code that an #if leaves out
} Effect;

typedef enum {
    BUILTIN_OTHER,
    BUILTIN_VECTOR_LOAD,
    BUILTIN_VECTOR_STORE,
    BUILTIN_ATOMIC,
    BUILTIN_SECOND_RESULT, // fract, sincos and the like
    BUILTIN_GROUP_COPY,
    BUILTIN_STRIDED_GROUP_COPY,
    BUILTIN_BOX_GROUP_COPY,
    BUILTIN_BLOCK_ACCESS,
    BUILTIN_IMAGE_ACCESS,
    BUILTIN_PACKET,      // read_pipe and write_pipe
    BUILTIN_ALIAS,       // the result is the first argument
    BUILTIN_WHOLE_VALUE, // stands for the copy of a struct: a pointer and a size
} BuiltinKind;

typedef struct {
    const char *name; // ends in '*' if it stands for a family
    BuiltinKind kind;
    const char *arguments; // a letter each: Read, Write, Update, Load through a mutable pointer
} Builtin;

// Null unless `name`, without mangling, is a built-in that takes a pointer, an image or a pipe.
const Builtin *builtin_find(const char *name);

unsigned builtin_effects(const Builtin *builtin, unsigned argument);

// Whether `name` is `pattern`, or belongs to the family that a pattern ending in '*' stands for.
bool builtin_name_matches(const char *pattern, const char *name);

// Clang does not declare these, so a prototype of one is no function of the user's.
bool is_vendor_builtin(const char *name);
