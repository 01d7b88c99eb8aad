// Reads clangd's compile_flags.txt: one of Clang's flags a line. Those that are OpenCL build
// options are kept, the harmless others are dropped, and the rest are refused.
#pragma once

#include "cllint/arena.h"

typedef struct {
    const char *path;           // as shown to the user
    const char *const *options; // in the form that the compiler takes; ends in null
} CompileFlags;

// Adds a message to `mistakes` for each flag that is refused.
const CompileFlags *read_compile_flags(const char *path, Arena *arena, GPtrArray *mistakes);
