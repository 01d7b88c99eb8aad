// The text of one file and of all that it includes. Each has the text that the user wrote and,
// once it has been repaired, a draft with the same lines and columns for the compiler.
#pragma once

#include "cllint/arena.h"
#include "cllint/range.h"

#include <glib.h>

typedef struct {
    const char *name; // absolute, as the compiler knows it
    const char *path; // as shown to the user
    char *text;
    char *draft; // null until something is overwritten
    size_t length;
    GArray *line_starts;
    bool had_mark;   // a byte order mark, which `text` lacks
    bool is_unsaved; // an editor's text, which is not that on disk
} SourceFile;

typedef struct {
    Arena *arena;
    SourceFile *main;
    GPtrArray *files;
    GHashTable *by_name;
} Sources;

// Paths are kept in `arena`, so that ranges outlive the sources.
Sources *sources_new(Arena *arena, const char *path, const char *text, size_t length);
void sources_free(Sources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sources, sources_free)

SourceFile *sources_add(Sources *sources, const char *name, const char *text, size_t length);
SourceFile *sources_by_name(const Sources *sources, const char *name);
SourceFile *sources_by_path(const Sources *sources, const char *path);

// A header is shown the way the file that includes it was named: from here, or from the root.
const char *sources_path_to_show(const Sources *sources, const char *canonical_name);

Range source_range(const SourceFile *file, size_t begin, size_t end);
size_t source_offset(const SourceFile *file, unsigned line, unsigned column);
// The end of the name or number at `offset`, or else of the one character there.
size_t source_word_end(const SourceFile *file, size_t offset);
const char *source_copy_line(const SourceFile *file, unsigned line, Arena *arena);

// The draft if there is one, else the text.
const char *source_current_text(const SourceFile *file);

// Blanks the draft from `begin` to `end`, keeping line ends, and puts `replacement` at `begin`.
void source_overwrite(SourceFile *file, size_t begin, size_t end, const char *replacement);

// Whether the compiler must be given the file from memory.
bool source_differs_from_disk(const Sources *sources, const SourceFile *file);

void sources_drop_drafts(Sources *sources);
