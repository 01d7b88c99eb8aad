#include "frontend/unit.h"

#include "source/files.h"

#include <string.h>

// Clang's own way of including its base header would take a file of that name from the working
// directory, so it is named in full.
static const char *const fixed_arguments[] = {"-target",
                                              "spir64",
                                              "-fasm",
                                              "-ferror-limit=0",
                                              "-fno-spell-checking",
                                              "-fno-caret-diagnostics",
                                              "--no-default-config",
                                              "-nostdinc",
                                              "-isystem" CLLINT_CLANG_HEADERS,
                                              "-cl-no-stdinc",
                                              "-Xclang",
                                              "-fdeclare-opencl-builtins",
                                              "-Xclang",
                                              "-include",
                                              "-Xclang",
                                              CLLINT_CLANG_HEADERS "/opencl-c-base.h"};

Unit *unit_new(Sources *sources, const GPtrArray *build_options)
{
    Unit *unit = g_new0(Unit, 1);
    unit->sources = sources;
    unit->index = clang_createIndex(false, false);
    unit->files = g_hash_table_new(NULL, NULL);
    unit->tokens = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    unit->arguments = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(unit->arguments,
                    g_strdup(is_cpp_for_opencl(sources->main->name) ? "-xclcpp" : "-xcl"));
    for (size_t i = 0; i < G_N_ELEMENTS(fixed_arguments); i++)
        g_ptr_array_add(unit->arguments, g_strdup(fixed_arguments[i]));
    for (unsigned i = 0; i < build_options->len; i++)
        g_ptr_array_add(unit->arguments, g_strdup(build_options->pdata[i]));
    return unit;
}

static void forget_parse(Unit *unit)
{
    g_hash_table_remove_all(unit->files);
    g_hash_table_remove_all(unit->tokens);
    g_clear_pointer(&unit->scratch, arena_free);
    g_clear_pointer(&unit->tree, clang_disposeTranslationUnit);
}

void unit_free(Unit *unit)
{
    forget_parse(unit);
    clang_disposeIndex(unit->index);
    g_hash_table_unref(unit->files);
    g_hash_table_unref(unit->tokens);
    g_ptr_array_unref(unit->arguments);
    g_free(unit);
}

static void register_file(CXFile included, CXSourceLocation *stack G_GNUC_UNUSED,
                          unsigned depth G_GNUC_UNUSED, CXClientData data)
{
    Unit *unit = data;
    const char *name = take_string(unit->scratch, clang_getFileName(included));
    if (g_str_has_prefix(name, CLLINT_CLANG_HEADERS))
        return;
    SourceFile *file = sources_by_name(unit->sources, name);
    if (!file) {
        size_t length = 0;
        const char *text = clang_getFileContents(unit->tree, included, &length);
        file = sources_add(unit->sources, name, text ? text : "", length);
    }
    g_hash_table_insert(unit->files, included, file);
}

bool unit_parse(Unit *unit)
{
    forget_parse(unit);
    unit->scratch = arena_new();

    const GPtrArray *files = unit->sources->files;
    struct CXUnsavedFile *drafts = ARENA_NEW(unit->scratch, struct CXUnsavedFile, files->len);
    unsigned draft_count = 0;
    for (unsigned i = 0; i < files->len; i++) {
        const SourceFile *file = files->pdata[i];
        if (file->draft || file == unit->sources->main)
            drafts[draft_count++] =
                (struct CXUnsavedFile){file->name, source_current_text(file), file->length};
    }
    if (clang_parseTranslationUnit2(
            unit->index, unit->sources->main->name, (const char *const *)unit->arguments->pdata,
            (int)unit->arguments->len, drafts, draft_count,
            CXTranslationUnit_DetailedPreprocessingRecord, &unit->tree) != CXError_Success)
        return false;
    clang_getInclusions(unit->tree, register_file, unit);
    return true;
}

typedef void Decomposer(CXSourceLocation, CXFile *, unsigned *, unsigned *, unsigned *);

static Place place_of(Unit *unit, CXSourceLocation location, Decomposer *decompose)
{
    CXFile file = NULL;
    unsigned offset = 0;
    decompose(location, &file, NULL, NULL, &offset);
    return (Place){g_hash_table_lookup(unit->files, file), offset};
}

Place expansion_place(Unit *unit, CXSourceLocation location)
{
    return place_of(unit, location, clang_getExpansionLocation);
}

Place written_place(Unit *unit, CXSourceLocation location)
{
    return place_of(unit, location, clang_getFileLocation);
}

Place spelling_place(Unit *unit, CXSourceLocation location)
{
    return place_of(unit, location, clang_getSpellingLocation);
}

Range word_range(const Unit *unit, Place place)
{
    if (!place.file)
        return source_range(unit->sources->main, 0, 0);
    return source_range(place.file, place.offset, source_word_end(place.file, place.offset));
}

Range name_range(Unit *unit, CXCursor declaration)
{
    return word_range(unit, written_place(unit, clang_getCursorLocation(declaration)));
}

const char *take_string(Arena *arena, CXString string)
{
    const char *text = clang_getCString(string);
    const char *copy = arena_string(arena, text ? text : "");
    clang_disposeString(string);
    return copy;
}

typedef struct {
    Unit *unit;
    GArray *functions;
} FunctionSearch;

static enum CXChildVisitResult collect_function(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                                CXClientData data)
{
    FunctionSearch *search = data;
    if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec)
        return CXChildVisit_Recurse;
    if (cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor) &&
        expansion_place(search->unit, clang_getCursorLocation(cursor)).file)
        g_array_append_val(search->functions, cursor);
    return CXChildVisit_Continue;
}

GArray *defined_functions(Unit *unit)
{
    FunctionSearch search = {unit, g_array_new(false, false, sizeof(CXCursor))};
    clang_visitChildren(clang_getTranslationUnitCursor(unit->tree), collect_function, &search);
    return search.functions;
}
