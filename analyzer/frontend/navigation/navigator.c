// Repair supplies the includes and the stand-ins. What it blanked is then put back, since the code
// that does not compile yet is the very code that is being asked about.
#include "frontend/navigation/navigator.h"

#include "frontend/frontend.h"
#include "source/blanking.h"
#include "source/lexer.h"

#include <string.h>

Navigator *navigator_new(Sources *sources, const Settings *settings)
{
    Navigator *navigator = g_new0(Navigator, 1);
    navigator->arena = sources->arena;
    navigator->project_cache = project_cache_new();
    navigator->settings = settings_copy(settings);
    navigator->unit = unit_new(sources, navigator->settings);
    navigator->unit->is_for_completion = true;
    navigator->repair =
        repair_new(navigator->unit, navigator->settings, navigator->project_cache, sources->arena);
    parse_with_repairs(navigator->repair);
    bool has_drafts = false;
    for (unsigned i = 0; i < sources->files->len; i++)
        has_drafts |= ((const SourceFile *)sources->files->pdata[i])->draft != NULL;
    if (has_drafts) {
        sources_drop_drafts(sources);
        for (unsigned i = 0; i < sources->files->len; i++)
            blank_raw_string_wrapper(sources->files->pdata[i]);
        unit_parse(navigator->unit);
    }
    if (!navigator->unit->tree)
        g_clear_pointer(&navigator, navigator_free);
    return navigator;
}

void navigator_free(Navigator *navigator)
{
    repair_free(navigator->repair);
    unit_free(navigator->unit);
    project_cache_free(navigator->project_cache);
    settings_free(navigator->settings);
    g_free(navigator);
}

NameKind kind_of_cursor(enum CXCursorKind kind)
{
    switch (kind) {
    case CXCursor_FunctionDecl:
    case CXCursor_FunctionTemplate:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
        return NAME_FUNCTION;
    case CXCursor_VarDecl:
    case CXCursor_ParmDecl:
    case CXCursor_NonTypeTemplateParameter:
        return NAME_VARIABLE;
    case CXCursor_FieldDecl:
        return NAME_FIELD;
    case CXCursor_StructDecl:
    case CXCursor_UnionDecl:
    case CXCursor_ClassDecl:
    case CXCursor_ClassTemplate:
        return NAME_STRUCT;
    case CXCursor_EnumDecl:
        return NAME_ENUM;
    case CXCursor_EnumConstantDecl:
        return NAME_ENUMERATOR;
    case CXCursor_TypedefDecl:
    case CXCursor_TypeAliasDecl:
    case CXCursor_TemplateTypeParameter:
        return NAME_TYPE;
    case CXCursor_MacroDefinition:
        return NAME_MACRO;
    case CXCursor_Namespace:
        return NAME_NAMESPACE;
    default:
        return NAME_KEYWORD;
    }
}

bool is_stand_in(const Navigator *navigator, const char *name)
{
    const PreludeEntry *entry = find_prelude_entry(navigator->repair, name);
    return entry && entry->kind != ENTRY_CALL && !g_hash_table_contains(builtin_names(), name);
}

CXCursor cursor_at(const Navigator *navigator, const SourceFile *file, size_t offset)
{
    CXTranslationUnit tree = navigator->unit->tree;
    CXFile known = clang_getFile(tree, file->name);
    return clang_getCursor(tree, clang_getLocationForOffset(tree, known, (unsigned)offset));
}

typedef struct {
    Navigator *navigator;
    const char *name;
    CXCursor found;
} GlobalSearch;

static enum CXChildVisitResult match_global(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                            CXClientData data)
{
    GlobalSearch *search = data;
    Unit *unit = search->navigator->unit;
    if (kind_of_cursor(cursor.kind) != NAME_KEYWORD &&
        strcmp(take_string(unit->scratch, clang_getCursorSpelling(cursor)), search->name) == 0 &&
        !is_in_prelude(unit, cursor))
        search->found = cursor;
    return cursor.kind == CXCursor_EnumDecl || cursor.kind == CXCursor_Namespace
               ? CXChildVisit_Recurse
               : CXChildVisit_Continue;
}

CXCursor find_global(Navigator *navigator, const char *name)
{
    GlobalSearch search = {navigator, name, clang_getNullCursor()};
    clang_visitChildren(clang_getTranslationUnitCursor(navigator->unit->tree), match_global,
                        &search);
    return search.found;
}

// Without comments, with single spaces, and up to the `stop` symbol.
static const char *source_text(Navigator *navigator, CXCursor cursor, const char *stop)
{
    CXSourceRange extent = clang_getCursorExtent(cursor);
    CXFile file = NULL;
    CXFile end_file = NULL;
    unsigned begin = 0;
    unsigned end = 0;
    clang_getExpansionLocation(clang_getRangeStart(extent), &file, NULL, NULL, &begin);
    clang_getExpansionLocation(clang_getRangeEnd(extent), &end_file, NULL, NULL, &end);
    const char *all = file ? clang_getFileContents(navigator->unit->tree, file, NULL) : NULL;
    if (!all || file != end_file || end <= begin)
        return NULL;
    g_autofree char *text = g_strndup(all + begin, end - begin);
    g_autoptr(GString) line = g_string_new(NULL);
    Lexer lexer = {.text = text, .length = strlen(text)};
    for (size_t last = 0; next_code_lexeme(&lexer) && !lexeme_is(&lexer, stop); last = lexer.end) {
        if (lexer.begin > last && !g_str_has_suffix(line->str, "("))
            g_string_append_c(line, ' ');
        g_string_append_len(line, text + lexer.begin, (gssize)(lexer.end - lexer.begin));
    }
    return arena_string(navigator->arena, line->str);
}

static const char *printed_text(Navigator *navigator, CXCursor declaration)
{
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, true);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_PolishForDeclaration, true);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, true);
    g_autoptr(GString) text = g_string_new(
        take_string(navigator->unit->scratch, clang_getCursorPrettyPrinted(declaration, policy)));
    clang_PrintingPolicy_dispose(policy);
    // Clang writes this on every variable.
    g_string_replace(text, "__private ", "", 0);
    g_string_replace(text, "*__private", "*", 0);
    return arena_string(navigator->arena, text->str);
}

const char *declaration_text(Navigator *navigator, CXCursor declaration)
{
    const char *name = take_string(navigator->arena, clang_getCursorSpelling(declaration));
    NameKind kind = kind_of_cursor(declaration.kind);
    if (kind == NAME_MACRO) {
        const char *text = source_text(navigator, declaration, "");
        return arena_printf(navigator->arena, "#define %s", text ? text : name);
    }
    bool is_users = expansion_place(navigator->unit, clang_getCursorLocation(declaration)).file;
    const char *text =
        kind == NAME_FUNCTION && is_users ? source_text(navigator, declaration, "{") : NULL;
    return text && strstr(text, name) ? text : printed_text(navigator, declaration);
}
