// Parses a C or C++ file with libclang, doing without the headers that are missing.
#pragma once

#include "host/reading/commands.h"
#include "source/sources.h"

#include <clang-c/Index.h>

// Whatever holds a type that is missing has at least this size.
enum { STAND_IN_TYPE_SIZE = 16 };

typedef struct {
    Sources *sources;
    CXIndex index;
    CXTranslationUnit tree;
    CXFile main_file;
    GHashTable *paths;        // by CXFile
    GPtrArray *found_folders; // of the project, which Clang takes for the system's
    bool has_errors;
    bool has_stand_in_types;
} HostParse;

// Paths are kept in `arena`. Null if libclang gave up, or compile_commands.json is unreadable.
HostParse *parse_host_file(const char *path, const GString *text, CompileCommands *commands,
                           Arena *arena, GError **error);
void host_parse_free(HostParse *parse);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HostParse, host_parse_free)

// As shown to the user.
const char *host_file_path(const HostParse *parse, CXFile file);

bool is_in_system_header(const HostParse *parse, CXCursor declaration);
