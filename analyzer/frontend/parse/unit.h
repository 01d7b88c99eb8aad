// One libclang parse of the current drafts, and the way from its locations to our sources.
#pragma once

#include "cllint/arena.h"
#include "cllint/settings.h"
#include "source/sources.h"

#include <clang-c/Index.h>
#include <glib.h>
#include <stdbool.h>

// A header in memory that comes before all the user's code. No Place lies in it.
#define PRELUDE_NAME "/cllint-prelude.h"

typedef struct {
    Sources *sources;
    GPtrArray *options;         // those that repair does not change
    GPtrArray *in_front;        // the names of the files that are joined before the main one
    GPtrArray *folders;         // in which missing includes were found
    const char *standard;       // the option that names a guessed language version, or null
    const DeviceDriver *driver; // of the device that the user named; null for every extension
    GString *added_extensions;  // the driver lacks them, and the code needs them to compile
    GHashTable *unsaved_texts;
    GString *prelude;
    bool is_for_completion; // which only a tree from libclang's own parse offers
    bool may_skip_bodies;   // of the functions in headers that the file does not call
    CXIndex index;          // made when first needed
    CXTranslationUnit tree;
    // These last until the next parse.
    bool has_skipped_bodies;
    Arena *scratch;
    GPtrArray *arguments;  // for the compiler, without the file
    GHashTable *included;  // SourceFile
    GHashTable *files;     // CXFile to SourceFile
    GHashTable *tokens;    // SourceFile to its tokens
    GHashTable *functions; // the declaration behind a function's cursor, to its nodes
} Unit;

typedef struct {
    SourceFile *file; // null for the command line and Clang's own headers
    size_t offset;
} Place;

// Starts the drafts afresh.
Unit *unit_new(Sources *sources, const Settings *settings);
void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

// False if libclang gave up, which errors in the source do not make it do.
bool unit_parse(Unit *unit);

// The IR's locations would follow them. True if there were any: the tree is then out of date.
bool unit_drop_line_directives(Unit *unit);

// Whether the build options hold -D or -U for the macro.
bool states_macro(const Settings *settings, const char *name);
bool options_state_macro(const GPtrArray *options, const char *name);

bool is_in_prelude(Unit *unit, CXCursor cursor);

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
