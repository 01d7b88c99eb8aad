// Flattens a function's cursors in one visit, and answers small questions about their types.
#include "frontend/ast/syntax.h"

typedef struct {
    Node *nodes;
    unsigned *parents; // indices, while the array can still move
    unsigned count, capacity;
} Flattening;

// clang_equalCursors also compares the declaration around a statement, which varies with the way to
// it.
static bool is_same_node(CXCursor a, CXCursor b)
{
    size_t word = clang_isDeclaration(a.kind) ? 0 : 1;
    return a.kind == b.kind && a.data[word] == b.data[word];
}

static enum CXChildVisitResult add_node(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Flattening *flattening = data;
    if (flattening->count == flattening->capacity) {
        flattening->capacity = 2 * flattening->capacity + 64;
        flattening->nodes = g_renew(Node, flattening->nodes, flattening->capacity);
        flattening->parents = g_renew(unsigned, flattening->parents, flattening->capacity);
    }
    unsigned index = flattening->count++;
    Node *node = &flattening->nodes[index];
    *node = (Node){.cursor = cursor, .type = clang_getCanonicalType(clang_getCursorType(cursor))};
    unsigned above = MAX(index, 1) - 1;
    while (above > 0 && !is_same_node(flattening->nodes[above].cursor, parent))
        above = flattening->parents[above];
    flattening->parents[index] = above;
    if (index > 0)
        node->position = flattening->nodes[above].child_count++;
    return CXChildVisit_Recurse;
}

static GArray *flatten(CXCursor function)
{
    Flattening flattening = {0};
    add_node(function, function, &flattening);
    clang_visitChildren(function, add_node, &flattening);
    GArray *array = g_array_sized_new(false, false, sizeof(Node), flattening.count);
    Node *nodes = (Node *)g_array_append_vals(array, flattening.nodes, flattening.count)->data;
    for (unsigned i = 1; i < flattening.count; i++)
        nodes[i].parent = &nodes[flattening.parents[i]];
    g_free(flattening.nodes);
    g_free(flattening.parents);
    return array;
}

const GArray *function_nodes(Unit *unit, CXCursor function)
{
    GArray *nodes = g_hash_table_lookup(unit->functions, function.data[0]);
    if (!nodes) {
        nodes = flatten(function);
        g_hash_table_insert(unit->functions, (void *)function.data[0], nodes);
    }
    return nodes;
}

TreeSpace type_space(CXType type)
{
    return type.kind == CXType_Invalid ? TREE_NO_SPACE : (TreeSpace)clang_getAddressSpace(type);
}

bool is_array_type(CXType type)
{
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray;
}

bool is_image_type(CXType type)
{
    return type.kind >= CXType_OCLImage1dRO && type.kind <= CXType_OCLImage3dRW;
}

bool leads_to_memory(CXType type)
{
    while (is_array_type(type))
        type = clang_getArrayElementType(type);
    return type.kind == CXType_Pointer || type.kind == CXType_Pipe || is_image_type(type);
}
