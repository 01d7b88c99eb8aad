// One libclang parse of the current drafts, and the way from its locations to our sources.
#pragma once

#include "cllint/arena.h"
#include "source/sources.h"

#include <clang-c/Index.h>
#include <glib.h>
#include <stdbool.h>

typedef struct {
    Sources *sources;
    GPtrArray *arguments; // for the compiler, without the file
    CXIndex index;
    CXTranslationUnit tree;
    // These last until the next parse.
    Arena *scratch;
    GHashTable *files;  // CXFile to SourceFile
    GHashTable *tokens; // SourceFile to its tokens
} Unit;

typedef struct {
    SourceFile *file; // null for the command line and Clang's own headers
    size_t offset;
} Place;

Unit *unit_new(Sources *sources, const GPtrArray *build_options);
void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

// False if libclang gave up, which errors in the source do not make it do.
bool unit_parse(Unit *unit);

// Where the outermost macro was used.
Place expansion_place(Unit *unit, CXSourceLocation location);
// As above, but a macro's argument stands where it was written.
Place written_place(Unit *unit, CXSourceLocation location);
// Where the characters are, be it in a macro's definition.
Place spelling_place(Unit *unit, CXSourceLocation location);

// The word or character at `place`; the start of the main file if that is in no file.
Range word_range(const Unit *unit, Place place);
Range name_range(Unit *unit, CXCursor declaration);

// Disposes of `string`.
const char *take_string(Arena *arena, CXString string);

// The functions that the user's files define, as CXCursor.
GArray *defined_functions(Unit *unit);
