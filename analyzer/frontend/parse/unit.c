// Runs libclang on the drafts.
#include "frontend/parse/unit.h"

#include "base/installation.h"
#include "frontend/parse/driver_macros.h"
#include "frontend/parse/parser.h"
#include "frontend/parse/tokenizer.h"
#include "source/blanking.h"
#include "source/files.h"

#include <llvm/Config/llvm-config.h>
#include <string.h>

static const char *const fixed_arguments[] = {"-target",
                                              "spir64",
                                              "-fasm",
                                              "-ffp-contract=off",
                                              "-ferror-limit=0",
                                              "-fbracket-depth=256", // the default varies
#if LLVM_VERSION_MAJOR >= 22 // most drivers take these, so they are for `portability`
                                              "-Wno-error=incompatible-pointer-types",
#endif
                                              "-fno-spell-checking",
                                              "-fno-caret-diagnostics",
                                              "--no-default-config",
                                              "-nostdinc",
                                              "-cl-no-stdinc",
                                              "-Xclang",
                                              "-fdeclare-opencl-builtins"};

bool options_state_macro(const GPtrArray *options, const char *name)
{
    size_t length = strcspn(name, "=");
    for (unsigned i = 0; i < options->len; i++) {
        const char *option = options->pdata[i];
        if ((g_str_has_prefix(option, "-D") || g_str_has_prefix(option, "-U")) &&
            strcspn(option + 2, "=(") == length && strncmp(option + 2, name, length) == 0)
            return true;
    }
    return false;
}

enum { HEADER_ARGUMENT_COUNT = 6 };

// Clang's own way of including its base header would take a file of that name from the working
// directory, so it is named in full.
static void add_header_arguments(GPtrArray *options)
{
    g_autofree char *base = clang_header("opencl-c-base.h");
    const char *arguments[HEADER_ARGUMENT_COUNT] = {"-isystem", clang_headers(), "-Xclang",
                                                    "-include", "-Xclang",       base};
    for (size_t i = 0; i < HEADER_ARGUMENT_COUNT; i++)
        g_ptr_array_add(options, g_strdup(arguments[i]));
}

bool states_macro(const Settings *settings, const char *name)
{
    return options_state_macro(settings->build_options, name);
}

static void predefine(Unit *unit, const Settings *settings, const char *definition)
{
    if (!states_macro(settings, definition))
        g_ptr_array_add(unit->options, g_strconcat("-D", definition, NULL));
}

Unit *unit_new(Sources *sources, const Settings *settings)
{
    Unit *unit = g_new0(Unit, 1);
    unit->sources = sources;
    unit->unsaved_texts = settings->unsaved_texts;
    sources_drop_drafts(sources);
    for (unsigned i = 0; i < sources->files->len; i++)
        blank_raw_string_wrapper(sources->files->pdata[i]);
    unit->files = g_hash_table_new(NULL, NULL);
    unit->included = g_hash_table_new(NULL, NULL);
    unit->tokens = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)tokenized_text_release);
    unit->functions = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    unit->arguments = g_ptr_array_new();
    unit->prelude = g_string_new(NULL);
    unit->added_extensions = g_string_new(NULL);
    if (settings->device_is_stated || settings->device != device_default())
        unit->driver = settings->device->driver;
    unit->folders = g_ptr_array_new_with_free_func(g_free);
    unit->in_front = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < settings->files_in_front->len; i++) {
        // A file that is itself in the list has only those before it in front.
        if (sources_by_name(sources, settings->files_in_front->pdata[i]) == sources->main)
            break;
        g_ptr_array_add(unit->in_front, g_strdup(settings->files_in_front->pdata[i]));
    }

    unit->options = g_ptr_array_new_with_free_func(g_free);
    bool is_cpp = is_cpp_for_opencl(sources->main->name);
    g_ptr_array_add(unit->options, g_strdup(is_cpp ? "-xclcpp" : "-xcl"));
    for (size_t i = 0; i < G_N_ELEMENTS(fixed_arguments); i++)
        g_ptr_array_add(unit->options, g_strdup(fixed_arguments[i]));
    add_header_arguments(unit->options);
    for (unsigned i = 0; i < settings->build_options->len; i++) {
        is_cpp |= g_str_has_prefix(settings->build_options->pdata[i], "-cl-std=CLC++");
        g_ptr_array_add(unit->options, g_strdup(settings->build_options->pdata[i]));
    }
    // Drivers define this, and Clang does not.
    g_autofree char *version =
        unit->driver ? g_strdup_printf("__OPENCL_VERSION__=%u", unit->driver->version) : NULL;
    predefine(unit, settings,
              version  ? version
              : is_cpp ? "__OPENCL_VERSION__=200"
                       : "__OPENCL_VERSION__=__OPENCL_C_VERSION__");
    for (const char *const *macro = settings->device->macros; macro && *macro; macro++)
        predefine(unit, settings, *macro);
    return unit;
}

static void forget_parse(Unit *unit)
{
    g_hash_table_remove_all(unit->files);
    g_hash_table_remove_all(unit->included);
    g_hash_table_remove_all(unit->tokens);
    g_hash_table_remove_all(unit->functions);
    g_ptr_array_set_size(unit->arguments, 0);
    g_clear_pointer(&unit->scratch, arena_free);
    g_clear_pointer(&unit->tree, clang_disposeTranslationUnit);
}

void unit_free(Unit *unit)
{
    forget_parse(unit);
    g_clear_pointer(&unit->index, clang_disposeIndex);
    g_hash_table_unref(unit->files);
    g_hash_table_unref(unit->included);
    g_hash_table_unref(unit->tokens);
    g_hash_table_unref(unit->functions);
    g_ptr_array_unref(unit->arguments);
    g_ptr_array_unref(unit->options);
    g_ptr_array_unref(unit->in_front);
    g_ptr_array_unref(unit->folders);
    g_string_free(unit->prelude, true);
    g_string_free(unit->added_extensions, true);
    g_free(unit);
}

static SourceFile *add_header(Unit *unit, CXFile included, const char *name)
{
    g_autofree char *absolute = g_canonicalize_filename(name, NULL);
    const GString *unsaved =
        unit->unsaved_texts ? g_hash_table_lookup(unit->unsaved_texts, absolute) : NULL;
    size_t length = unsaved ? unsaved->len : 0;
    const char *text =
        unsaved ? unsaved->str : clang_getFileContents(unit->tree, included, &length);
    SourceFile *file = sources_add(unit->sources, name, text ? text : "", length);
    file->is_unsaved = unsaved != NULL;
    return file;
}

static void register_file(CXFile included, CXSourceLocation *stack G_GNUC_UNUSED,
                          unsigned depth G_GNUC_UNUSED, CXClientData data)
{
    Unit *unit = data;
    const char *name = take_string(unit->scratch, clang_getFileName(included));
    if (g_str_has_prefix(name, clang_headers()) || strcmp(name, PRELUDE_NAME) == 0)
        return;
    SourceFile *file = sources_by_name(unit->sources, name);
    if (!file)
        file = add_header(unit, included, name);
    g_hash_table_insert(unit->files, included, file);
    g_hash_table_add(unit->included, file);
}

static void add_argument(Unit *unit, const char *argument)
{
    g_ptr_array_add(unit->arguments, (void *)arena_string(unit->scratch, argument));
}

static void include_first(Unit *unit, const char *name)
{
    add_argument(unit, "-Xclang");
    add_argument(unit, "-include");
    add_argument(unit, "-Xclang");
    add_argument(unit, name);
}

// Only errors are of use, and looking for warnings takes Clang a good part of its time.
static bool may_turn_warnings_into_errors(const Unit *unit)
{
    for (unsigned i = 0; i < unit->sources->files->len; i++) {
        const SourceFile *file = unit->sources->files->pdata[i];
        if (strstr(file->text, "diagnostic error") || strstr(file->text, "diagnostic fatal"))
            return true;
    }
    return g_ptr_array_find_with_equal_func(unit->options, "-Werror", g_str_equal, NULL);
}

static void collect_arguments(Unit *unit)
{
    for (unsigned i = 0; i < unit->options->len; i++) {
        add_argument(unit, unit->options->pdata[i]);
        // Right after the fixed ones, so that the user's own -include files see the stand-ins.
        if (i == G_N_ELEMENTS(fixed_arguments) + HEADER_ARGUMENT_COUNT && unit->prelude->len > 0)
            include_first(unit, PRELUDE_NAME);
    }
    add_driver_macros(unit);
    if (unit->standard)
        add_argument(unit, unit->standard);
    for (unsigned i = 0; i < unit->folders->len; i++)
        add_argument(unit, arena_printf(unit->scratch, "-I%s", (char *)unit->folders->pdata[i]));
    for (unsigned i = 0; i < unit->in_front->len; i++)
        include_first(unit, unit->in_front->pdata[i]);
}

static SkipOutcome parse_quickly(Unit *unit, const struct CXUnsavedFile *drafts, unsigned count)
{
    const SourceFile *file = unit->sources->main;
    const char *const *arguments = (const char *const *)unit->arguments->pdata;
    Skipper *skipper = unit->may_skip_bodies
                           ? skipper_new(file->name, file->text, arguments, unit->arguments->len)
                           : NULL;
    unit->tree =
        parse_opencl_c(file->name, arguments, unit->arguments->len, drafts, count, skipper);
    if (!skipper)
        return SKIPPED_NOTHING;
    SkipOutcome outcome =
        skipper_finish(skipper, !unit->tree || clang_getNumDiagnostics(unit->tree) > 0);
    skipper_free(skipper);
    return outcome;
}

static bool parse_drafts(Unit *unit, struct CXUnsavedFile *drafts, unsigned count)
{
    SkipOutcome outcome = SKIPPED_NOTHING;
    for (int tries = 1; !unit->is_for_completion; tries++) {
        outcome = parse_quickly(unit, drafts, count);
        if (outcome <= SKIPPED_WELL)
            break;
        g_clear_pointer(&unit->tree, clang_disposeTranslationUnit);
        unit->may_skip_bodies = outcome == SKIPPED_TOO_MUCH && tries == 1;
    }
    unit->has_skipped_bodies = outcome == SKIPPED_WELL;
    if (unit->tree)
        return true;
    if (!unit->index)
        unit->index = clang_createIndex(false, false);
    return clang_parseTranslationUnit2(
               unit->index, unit->sources->main->name, (const char *const *)unit->arguments->pdata,
               (int)unit->arguments->len, drafts, count,
               CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing,
               &unit->tree) == CXError_Success;
}

bool unit_parse(Unit *unit)
{
    forget_parse(unit);
    unit->scratch = arena_new();
    collect_arguments(unit);
    bool skips_warnings = !may_turn_warnings_into_errors(unit);
    if (skips_warnings)
        add_argument(unit, "-w");

    const GPtrArray *files = unit->sources->files;
    unsigned known = files->len;
    struct CXUnsavedFile *drafts = ARENA_NEW(unit->scratch, struct CXUnsavedFile, known + 1);
    unsigned draft_count = 0;
    drafts[draft_count++] =
        (struct CXUnsavedFile){PRELUDE_NAME, unit->prelude->str, unit->prelude->len};
    for (unsigned i = 0; i < known; i++) {
        const SourceFile *file = files->pdata[i];
        if (source_differs_from_disk(unit->sources, file))
            drafts[draft_count++] =
                (struct CXUnsavedFile){file->name, source_current_text(file), file->length};
    }
    if (!parse_drafts(unit, drafts, draft_count))
        return false;
    clang_getInclusions(unit->tree, register_file, unit);

    // A header that was read from disk was parsed with its byte order mark and its wrapper.
    bool is_stale = skips_warnings && may_turn_warnings_into_errors(unit);
    for (unsigned i = known; i < files->len; i++) {
        blank_raw_string_wrapper(files->pdata[i]);
        is_stale |= source_differs_from_disk(unit->sources, files->pdata[i]);
    }
    return !is_stale || unit_parse(unit);
}

bool unit_drop_line_directives(Unit *unit)
{
    bool has_changed = false;
    for (unsigned i = 0; i < unit->sources->files->len; i++)
        has_changed |= blank_line_directives(unit->sources->files->pdata[i]);
    return has_changed;
}

bool is_in_prelude(Unit *unit, CXCursor cursor)
{
    CXFile file = NULL;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
    return file && unit->prelude->len > 0 && !g_hash_table_contains(unit->files, file) &&
           clang_File_isEqual(file, clang_getFile(unit->tree, PRELUDE_NAME));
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
#if LLVM_VERSION_MAJOR < 19
    // This libclang gives the macro's use for the spelling, but its tokenizer goes to the text.
    // Outside macros, that would only skip from the end of one token to the next.
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    CXToken *tokens = NULL;
    unsigned count = 0;
    if (!clang_equalLocations(location, clang_getLocationForOffset(unit->tree, file, offset)))
        clang_tokenize(unit->tree, clang_getRange(location, location), &tokens, &count);
    if (count > 0)
        location = clang_getTokenLocation(unit->tree, tokens[0]);
    clang_disposeTokens(unit->tree, tokens, count);
#endif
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
