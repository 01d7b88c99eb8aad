// Everything comes from the one parse: its tokens and its syntax tree. Of a header's functions only
// those that the file calls are read, since a large library would cost more than the kernels do.
#include "frontend/portability/portability.h"

#include "frontend/portability/search.h"

typedef struct {
    Search *search;
    const GArray *kernels;
    GArray *pending;    // CXCursor
    GHashTable *queued; // the names of functions
} Walk;

static bool is_kernel(const Walk *walk, const char *name)
{
    for (unsigned i = 0; i < walk->kernels->len; i++)
        if (strcmp(g_array_index(walk->kernels, KernelSource, i).kernel.name, name) == 0)
            return true;
    return false;
}

static void queue_function(Walk *walk, CXCursor function)
{
    Search *search = walk->search;
    const char *symbol = take_string(search->unit->scratch, clang_getCursorUSR(function));
    if (!g_hash_table_add(walk->queued, (void *)symbol))
        return;
    CXSourceRange extent = clang_getCursorExtent(function);
    const char *name = take_string(search->arena, clang_getCursorSpelling(function));
    FunctionExtent listed = {name, is_kernel(walk, name),
                             expansion_place(search->unit, clang_getRangeStart(extent)),
                             expansion_place(search->unit, clang_getRangeEnd(extent)).offset};
    g_array_append_val(search->functions, listed);
    g_array_append_val(walk->pending, function);
}

static enum CXChildVisitResult queue_declaration(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                                 CXClientData data)
{
    Walk *walk = data;
    Unit *unit = walk->search->unit;
    if (cursor.kind != CXCursor_FunctionDecl && cursor.kind != CXCursor_VarDecl)
        return CXChildVisit_Continue;
    const SourceFile *file = expansion_place(unit, clang_getCursorLocation(cursor)).file;
    if (!file || !clang_isCursorDefinition(cursor))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_VarDecl) {
        // A table's initializer can be huge, and is of no interest.
        Node variable = {.cursor = cursor,
                         .type = clang_getCanonicalType(clang_getCursorType(cursor))};
        search_declaration(walk->search, &variable);
    } else if (file == unit->sources->main ||
               is_kernel(walk, take_string(unit->scratch, clang_getCursorSpelling(cursor)))) {
        queue_function(walk, cursor);
    }
    return CXChildVisit_Continue;
}

static void read_function(Walk *walk, CXCursor function)
{
    const GArray *nodes = function_nodes(walk->search->unit, function);
    for (unsigned i = 0; i < nodes->len; i++) {
        const Node *node = &g_array_index(nodes, Node, i);
        if (!clang_isExpression(node->cursor.kind)) {
            search_declaration(walk->search, node);
            continue;
        }
        search_expression(walk->search, node);
        if (node->cursor.kind != CXCursor_CallExpr)
            continue;
        CXCursor callee = clang_getCursorDefinition(clang_getCursorReferenced(node->cursor));
        if (callee.kind == CXCursor_FunctionDecl && is_users_function(walk->search, callee))
            queue_function(walk, callee);
    }
}

static void share_out(const Search *search, GArray *kernels)
{
    bool is_first = true;
    for (unsigned k = 0; k < kernels->len; k++) {
        Kernel *kernel = &g_array_index(kernels, KernelSource, k).kernel;
        bool takes_rest =
            is_first && (k + 1 == kernels->len ||
                         strcmp(kernel->range.path, search->unit->sources->main->path) == 0);
        is_first &= !takes_rest;
        g_autoptr(GArray) own = g_array_new(false, false, sizeof(Unportable));
        for (unsigned i = 0; i < search->uses->len; i++) {
            const Unportable *use = &g_array_index(search->uses, Unportable, i);
            if (use->kernel ? strcmp(use->kernel, kernel->name) == 0 : takes_rest)
                g_array_append_val(own, *use);
        }
        kernel->unportable = ARENA_COPY_ARRAY(search->arena, Unportable, own);
        kernel->unportable_count = own->len;
    }
}

void find_unportable_code(Repair *repair, GArray *kernels)
{
    Unit *unit = repair->unit;
    g_autoptr(GArray) uses = g_array_new(false, false, sizeof(Unportable));
    g_autoptr(GArray) functions = g_array_new(false, false, sizeof(FunctionExtent));
    g_autoptr(GHashTable) noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(CXCursor));
    g_autoptr(GHashTable) queued = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) features = g_hash_table_new(g_str_hash, g_str_equal);
    Search search = {repair, unit, repair->arena, uses, functions, noted, features};
    Walk walk = {&search, kernels, pending, queued};
    clang_visitChildren(clang_getTranslationUnitCursor(unit->tree), queue_declaration, &walk);
    for (unsigned i = 0; i < pending->len; i++)
        read_function(&walk, g_array_index(pending, CXCursor, i));
    for (unsigned i = 0; i < unit->sources->files->len; i++)
        if (g_hash_table_contains(unit->included, unit->sources->files->pdata[i]))
            search_words(&search, unit->sources->files->pdata[i]);
    share_out(&search, kernels);
}
