// Puts the blocks in an order in which work-items that part ways meet again: every forward edge
// leads to a later block, and a loop is finished before the code after it begins.
#include "ir/code.h"

#include "frontend/llvm/ir.h"

// A block while it is still numbered in reverse post-order.
typedef struct {
    LLVMBasicBlockRef source;
    unsigned *predecessors;
    unsigned predecessor_count;
    // For a loop's header, the blocks and inner headers right inside the loop; 0 ends the list.
    unsigned first_member, next_member;
    int header; // of the innermost loop around it, its own aside; -1 if none
    bool is_header;
} Vertex;

static unsigned index_of(GHashTable *indices, LLVMBasicBlockRef block)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(indices, block)) - 1;
}

static GPtrArray *post_order(LLVMValueRef function)
{
    typedef struct {
        LLVMBasicBlockRef block;
        unsigned successors_left;
    } Frame;
    GPtrArray *order = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(Frame));
    for (LLVMBasicBlockRef next = LLVMGetFirstBasicBlock(function); next || stack->len > 0;) {
        if (next && g_hash_table_add(seen, next)) {
            Frame frame = {next, LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(next))};
            g_array_append_val(stack, frame);
        }
        // The last successor first, so that the reversed order is that of the source.
        Frame *top = &g_array_index(stack, Frame, stack->len - 1);
        next = top->successors_left == 0 ? NULL
                                         : LLVMGetSuccessor(LLVMGetBasicBlockTerminator(top->block),
                                                            --top->successors_left);
        if (!next) {
            g_ptr_array_add(order, top->block);
            g_array_set_size(stack, stack->len - 1);
        }
    }
    return order;
}

// Inner loops have later headers and are found first; here each counts as its header alone.
static void find_loop(Vertex *vertices, unsigned header)
{
    const Vertex *own = &vertices[header];
    if (own->predecessor_count == 0 || own->predecessors[own->predecessor_count - 1] < header)
        return;
    g_autoptr(GArray) work = g_array_new(false, false, sizeof(unsigned));
    g_array_append_vals(work, own->predecessors, own->predecessor_count);
    while (work->len > 0) {
        unsigned block = g_array_index(work, unsigned, work->len - 1);
        g_array_set_size(work, work->len - 1);
        vertices[header].is_header |= block >= header;
        while (vertices[block].header >= 0)
            block = (unsigned)vertices[block].header;
        if (block > header) {
            vertices[block].header = (int)header;
            g_array_append_vals(work, vertices[block].predecessors,
                                vertices[block].predecessor_count);
        }
    }
}

static void place(Code *code, const Vertex *vertices, unsigned index, const Loop *around)
{
    const Vertex *vertex = &vertices[index];
    Loop *loop = NULL;
    if (vertex->is_header) {
        loop = &code->loops[code->loop_count];
        *loop = (Loop){.index = code->loop_count++, .header = code->block_count, .parent = around};
    }
    code->blocks[code->block_count++] = (Block){.ops = g_array_new(false, false, sizeof(Value)),
                                                .loop = loop ? loop : around,
                                                .source = vertex->source};
    for (unsigned member = vertex->first_member; member; member = vertices[member].next_member)
        place(code, vertices, member, loop);
    if (loop)
        loop->last = code->block_count - 1;
}

static void order_blocks(Code *code, LLVMValueRef function, GHashTable *indices)
{
    g_autoptr(GPtrArray) order = post_order(function);
    unsigned count = order->len;
    g_autofree Vertex *vertices = g_new0(Vertex, count);
    for (unsigned i = 0; i < count; i++) {
        vertices[i] = (Vertex){order->pdata[count - 1 - i], .header = -1};
        g_hash_table_insert(indices, vertices[i].source, GUINT_TO_POINTER(i + 1));
        // Each branch to a block is one use of it.
        size_t uses = 0;
        FOR_EACH_USE (use, LLVMBasicBlockAsValue(vertices[i].source))
            uses++;
        vertices[i].predecessors = ARENA_NEW(code->arena, unsigned, uses);
    }
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(vertices[i].source);
        for (unsigned s = 0; s < LLVMGetNumSuccessors(terminator); s++) {
            Vertex *next = &vertices[index_of(indices, LLVMGetSuccessor(terminator, s))];
            next->predecessors[next->predecessor_count++] = i;
        }
    }
    for (unsigned i = count; i-- > 0;)
        find_loop(vertices, i);
    for (unsigned i = count; i-- > 0;) {
        if (vertices[i].header >= 0) {
            vertices[i].next_member = vertices[vertices[i].header].first_member;
            vertices[vertices[i].header].first_member = i;
        }
    }

    code->blocks = ARENA_NEW(code->arena, Block, count);
    code->loops = ARENA_NEW(code->arena, Loop, count);
    for (unsigned i = 0; i < count; i++)
        if (vertices[i].header < 0)
            place(code, vertices, i, NULL);
    for (unsigned i = 0; i < code->block_count; i++)
        g_hash_table_insert(indices, code->blocks[i].source, GUINT_TO_POINTER(i + 1));
}

static void add_edges(Code *code, Block *block, GHashTable *indices)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block->source);
    unsigned count = LLVMGetNumSuccessors(terminator);
    block->edges = ARENA_NEW(code->arena, Edge, count);
    for (unsigned s = 0; s < count; s++) {
        unsigned target = index_of(indices, LLVMGetSuccessor(terminator, s));
        bool is_new = true;
        for (unsigned e = 0; e < block->edge_count; e++)
            is_new &= block->edges[e].target != target;
        if (is_new)
            block->edges[block->edge_count++] =
                (Edge){target, code->blocks[target].predecessor_count++, NO_VALUE};
    }
}

static void link_blocks(Code *code, GHashTable *indices)
{
    for (unsigned b = 0; b < code->block_count; b++)
        add_edges(code, &code->blocks[b], indices);
    for (unsigned b = 0; b < code->block_count; b++)
        code->blocks[b].predecessors =
            ARENA_NEW(code->arena, unsigned, code->blocks[b].predecessor_count);
    for (unsigned b = 0; b < code->block_count; b++)
        for (const Edge *edge = code->blocks[b].edges;
             edge < code->blocks[b].edges + code->blocks[b].edge_count; edge++)
            code->blocks[edge->target].predecessors[edge->input] = b;
}

static void find_dominators(Code *code)
{
    for (unsigned b = 1; b < code->block_count; b++) {
        Block *block = &code->blocks[b];
        unsigned common = block->predecessors[0] < b ? block->predecessors[0] : 0;
        for (unsigned p = 1; p < block->predecessor_count && block->predecessors[p] < b; p++) {
            for (unsigned other = block->predecessors[p]; other != common;) {
                unsigned *later = other > common ? &other : &common;
                *later = code->blocks[*later].dominator;
            }
        }
        block->dominator = common;
    }
}

static void number_dominator_tree(Code *code)
{
    Block *blocks = code->blocks;
    for (unsigned b = code->block_count; b-- > 1;) {
        blocks[b].tree_position = 1 + blocks[blocks[b].dominator].dominated; // from its dominator's
        blocks[blocks[b].dominator].dominated += 1 + blocks[b].dominated;
    }
    for (unsigned b = 1; b < code->block_count; b++)
        blocks[b].tree_position += blocks[blocks[b].dominator].tree_position;
}

static bool leaves(const Code *code, const Loop *loop, unsigned block)
{
    for (unsigned e = 0; e < code->blocks[block].edge_count; e++)
        if (!loop_contains(loop, code->blocks[block].edges[e].target))
            return true;
    return false;
}

// The last block of a do-while, and else the first that can leave.
static unsigned find_test(const Code *code, const Loop *loop)
{
    unsigned test = leaves(code, loop, loop->last) ? loop->last : loop->header;
    while (test < loop->last && !leaves(code, loop, test))
        test++;
    return test;
}

void code_lay_out_blocks(Code *code, LLVMValueRef function)
{
    g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL);
    order_blocks(code, function, indices);
    link_blocks(code, indices);
    find_dominators(code);
    number_dominator_tree(code);
    for (unsigned i = 0; i < code->loop_count; i++)
        code->loops[i].test = find_test(code, &code->loops[i]);
}
