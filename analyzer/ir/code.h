// A kernel as flat scalar code, which is what the static passes and the simulation read.
//
// Vectors are split into their components, pointers are integers, and built-ins are spelt out.
// Equal expressions are one value, which stands in the earliest block that its operands allow, so
// a value in a loop is one that changes there.
#pragma once

#include "base/thresholds.h"
#include "cllint/arena.h"
#include "cllint/model.h"

#include <glib.h>
#include <llvm-c/Types.h>

typedef uint32_t Value; // an index into the ops
enum { NO_VALUE = 0 };

typedef enum {
    OP_UNDEFINED,
    OP_CONSTANT,
    OP_OBJECT,    // the address of object `number`
    OP_PARAMETER, // a value that the host chooses
    // Of dimension `number`.
    OP_LOCAL_ID,
    OP_GROUP_ID,
    OP_LOCAL_SIZE,
    OP_GROUP_COUNT,
    OP_GLOBAL_SIZE,
    OP_LANE_ID,
    OP_WARP_ID,
    // Pure functions of their operands. Integers are kept sign-extended, so true is -1.
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_SDIV,
    OP_UDIV,
    OP_SREM,
    OP_UREM,
    OP_SHL,
    OP_LSHR,
    OP_ASHR,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_SMIN,
    OP_SMAX,
    OP_UMIN,
    OP_UMAX,
    OP_EQ,
    OP_NE,
    OP_SLT,
    OP_SLE,
    OP_ULT,
    OP_ULE,
    OP_SELECT,
    OP_RESIZE,
    OP_ZEXT, // from `number` bits
    OP_CLZ,
    OP_POPCOUNT,
    OP_TO_FLOAT,
    OP_TO_INTEGER,
    OP_FLT,
    OP_FLE,
    OP_FEQ,
    OP_MATH, // function `number` of evaluate.c
    // Values that cannot be worked out from their operands.
    OP_MIX, // some pure function of them
    OP_PHI,
    OP_LOAD,       // from an address; `number` is the object, or -1
    OP_COLLECTIVE, // one result for a sub-group (`number` 0) or a work-group (1), or EVENT_HANDLE
    OP_TICKET,     // what an atomic returns; `number` is 1 if it counts, so that all differ
    OP_OPAQUE,     // what assembly or a call that was not inlined returns
    // Effects.
    OP_ACCESS, // site `number`
    OP_STORE,  // an address and a value, in private object `number`; any part of it if 0 bits
    OP_EVENT,  // event `number`
} Opcode;

typedef struct {
    Opcode opcode;
    uint8_t bits;
    bool is_float;           // held as the bits of a double
    bool reads_whole_object; // a load that stands for all that a call may read through a pointer
    Value operands[3];
    int64_t number;
    unsigned block;
    const Value *inputs; // of a phi, one for each predecessor
    const char *name;
    LLVMMetadataRef location; // of the first instruction that needs it
    LLVMValueRef source;      // the first instruction that needs it
} Op;

typedef struct {
    unsigned target;
    unsigned input;  // this edge's place among the target's predecessors
    Value condition; // NO_VALUE if it is always taken
} Edge;

typedef struct Loop Loop;
struct Loop {
    unsigned index;
    unsigned header, last; // its blocks are those from one to the other
    unsigned test;         // the block of its own exit test
    const Loop *parent;
};

typedef struct {
    GArray *ops; // Value, phis first
    Edge *edges;
    unsigned edge_count;
    unsigned *predecessors;
    unsigned predecessor_count;
    unsigned dominator;
    unsigned tree_position, dominated; // in the dominator tree, those that it dominates follow it
    const Loop *loop;                  // the innermost, or null
    LLVMBasicBlockRef source;
    LLVMMetadataRef test_location; // of the condition that it branches on
} Block;

typedef struct {
    const char *name;
    AddressSpace space;
    int argument; // -1 for a variable
    bool is_image;
    bool is_read_only;
    bool is_literal;          // a string, or the first value of an array
    bool has_hidden_accesses; // in assembly, or in a function that is not inlined
    bool size_is_guessed;
    unsigned row_size; // in bytes, of an array with several dimensions
    uint64_t size;     // 0 if unknown
    unsigned element_size;
    const uint8_t *contents; // of a constant table
    LLVMValueRef source;
    GArray *sites;  // the indices of those that may touch it, rising
    GArray *stores; // Value, if it is private
} Object;

typedef enum {
    ATOMIC_NONE, // a plain access
    ATOMIC_LOAD,
    ATOMIC_STORE,
    ATOMIC_ADD,
    ATOMIC_SUB,
    ATOMIC_EXCHANGE,
    ATOMIC_COMPARE_EXCHANGE,
    ATOMIC_OTHER, // min, max, the bitwise ones, and those that answer through a pointer
} AtomicKind;

// The elements that an asynchronous copy moves: `count` of them, `step` bytes apart.
typedef struct {
    Value start, count, step;
} CopyExtent;

// One access of the source, on one call path.
typedef struct {
    Value address; // for an image, a texel's number in rows of IMAGE_ROW
    unsigned size; // bytes for each work-item, from the first that is used to the last
    unsigned used; // of those
    unsigned element_size;
    AccessKind kind;
    bool is_component; // a part of a vector
    bool is_volatile;
    bool is_collective; // the work-items of a group share it out
    bool is_image;
    const unsigned *objects; // those that it may touch
    unsigned object_count;
    const Value *loaded; // what a read gives, unless it is the copy of a struct
    unsigned loaded_count;
    unsigned block;
    unsigned barriers_before;
    LLVMMetadataRef location;
    LLVMValueRef source;
    Value op;                   // its place among the ops
    Value stored;               // the first component that a plain store writes
    unsigned alignment;         // that an access through a pointer relies on; else 0
    bool is_vector;             // as a whole, through a pointer to one
    bool is_aggregate;          // the copy of a struct, which `written` has word by word, with gaps
    Value copied_from;          // the address of such a copy's source, unless it was split
    bool is_triple;             // a 3-vector, moved as four elements
    bool tolerates_stale_reads; // an atomic like compare-and-swap, which checks the value again
    const char *sampler_fault;  // why the sampler is undefined for this image read, or null
    // What a store writes, component by component. An atomic has its operand.
    const Value *written;
    unsigned written_count, component_size;
    AtomicKind atomic;
    Value compared, result; // of an atomic
    CopyExtent copy;        // all NO_VALUE unless it is one side of a copy in one dimension
} Site;

typedef enum {
    EVENT_BARRIER,        // with its flags
    EVENT_GROUP_FUNCTION, // one that the whole work-group must reach
    EVENT_GROUP_COPY,
    EVENT_WAIT,
    EVENT_SUB_GROUP_BARRIER,
    EVENT_SUB_GROUP_FUNCTION, // one that the whole sub-group must reach
    EVENT_OPAQUE,             // may be any of the above
    EVENT_INDEX,              // into a private array, or one in a struct
    EVENT_UNSET,              // a read of a variable that nothing has set
    EVENT_POINTER,            // an access through one that may be null
} EventKind;

// What a kernel does, other than accessing shared memory, that can be a fault.
typedef struct {
    EventKind kind;
    Value op;
    const char *name; // of the function or the variable
    int64_t count;    // the elements of the array
    LLVMMetadataRef location;
    // The events of asynchronous copies: the one that a copy returns, and those that a copy joins
    // or a wait is given.
    Value returned, given;
    const Value *listed; // a wait's events one by one; none if their number is not known
    unsigned listed_count;
    unsigned first_site; // of a copy's two
} Event;

enum { IMAGE_ROW = 1 << 20 };
enum { EVENT_HANDLE = 2 }; // the `number` of what an asynchronous copy returns

typedef struct {
    Arena *arena;
    GArray *ops;
    // Forward edges lead to later blocks, and a loop's blocks are side by side.
    Block *blocks;
    unsigned block_count;
    Loop *loops;
    unsigned loop_count;
    GArray *objects;
    GArray *sites;
    GArray *events;
    bool uses_global_offset;
    bool uses_sub_groups;
    bool asks_about_sub_groups;        // their ids, size or number
    bool sets_component_twice;         // in a row, which is likely a slip for another one
    unsigned dimensions_across_groups; // a bit for each whose global id or group id it takes
    GArray *results;                   // the values that leave the kernel, or steer it
    unsigned barrier_count;
    Value *expressions; // a hash table, for finding an equal op
    unsigned expression_slots;
    // A bit for each dimension that the kernel asks about, and for each whose work-item id it
    // takes.
    unsigned dimensions_used, dimensions_within_group;
    unsigned dimensions_by_local_id; // those for which it calls get_local_id
} Code;

Code *code_new(void);
void code_free(Code *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Code, code_free)

// Fills in the blocks and loops, without their ops or the conditions of their edges.
void code_lay_out_blocks(Code *code, LLVMValueRef function);

typedef enum {
    PATHS_FROM,     // along any edges
    PATHS_ONWARD,   // along forward edges
    PATHS_BACKWARD, // against forward edges
} Paths;

// Marks the blocks to which such paths lead from `block`, itself only round a loop. They end where
// they would go past `limit`.
void mark_paths(const Code *code, unsigned block, Paths paths, unsigned limit, bool *reached);

// Folds constants and reuses an equal op.
Value code_expression(Code *code, Op op);
// For an op that must stay in `op.block`.
Value code_pinned(Code *code, Op op);

static inline Op *op_of(const Code *code, Value value)
{
    return &g_array_index(code->ops, Op, value);
}

static inline Site *site_of(const Code *code, size_t index)
{
    return &g_array_index(code->sites, Site, index);
}

// The site of an OP_ACCESS.
static inline Site *site_at(const Code *code, Value access)
{
    return site_of(code, (size_t)op_of(code, access)->number);
}

static inline Event *event_of(const Code *code, size_t index)
{
    return &g_array_index(code->events, Event, index);
}

static inline Object *object_of(const Code *code, size_t index)
{
    return &g_array_index(code->objects, Object, index);
}

// The site at `position` among those that may touch `object`.
static inline Site *object_site(const Code *code, const Object *object, unsigned position)
{
    return site_of(code, g_array_index(object->sites, unsigned, position));
}

static inline bool is_computable(Opcode opcode)
{
    return opcode >= OP_ADD && opcode <= OP_MATH;
}

// Whether the result is unset if an operand is. Masks put together a value of which only a part
// was.
static inline bool passes_on_unset(Opcode opcode)
{
    return is_computable(opcode) && opcode != OP_AND && opcode != OP_OR && opcode != OP_LSHR;
}

static inline bool is_inequality(Opcode opcode)
{
    return opcode >= OP_SLT && opcode <= OP_ULE;
}

static inline bool loop_contains(const Loop *loop, unsigned block)
{
    return loop->header <= block && block <= loop->last;
}

static inline bool is_loop_phi(const Code *code, Value value)
{
    const Op *op = op_of(code, value);
    const Loop *loop = code->blocks[op->block].loop;
    return op->opcode == OP_PHI && loop && loop->header == op->block;
}

// The values that an op reads: its operands, of which some may be NO_VALUE, or a phi's inputs.
static inline const Value *op_inputs(const Code *code, const Op *op, unsigned *count)
{
    *count = op->opcode == OP_PHI ? code->blocks[op->block].predecessor_count : 3;
    return op->opcode == OP_PHI ? op->inputs : op->operands;
}

static inline Value before_resizing(const Code *code, Value value)
{
    while (op_of(code, value)->opcode == OP_RESIZE || op_of(code, value)->opcode == OP_ZEXT)
        value = op_of(code, value)->operands[0];
    return value;
}

static inline bool is_private_load(const Code *code, const Op *op)
{
    return op->opcode == OP_LOAD && op->number >= 0 &&
           object_of(code, (size_t)op->number)->space == SPACE_PRIVATE;
}

// The first object that a site may touch, which is nearly always the only one.
static inline const Object *site_object(const Code *code, const Site *site)
{
    return object_of(code, site->objects[0]);
}

static inline bool site_may_touch(const Site *site, unsigned object)
{
    for (unsigned i = 0; i < site->object_count; i++)
        if (site->objects[i] == object)
            return true;
    return false;
}

static inline bool dominates(const Code *code, unsigned block, unsigned other)
{
    return code->blocks[other].tree_position - code->blocks[block].tree_position <=
           code->blocks[block].dominated;
}

// What held at the branch that leads to the block; NO_VALUE if several do.
static inline Value entry_condition(const Code *code, unsigned block)
{
    const Block *from = &code->blocks[code->blocks[block].dominator];
    for (unsigned e = 0; code->blocks[block].predecessor_count == 1 && e < from->edge_count; e++)
        if (from->edges[e].target == block)
            return from->edges[e].condition;
    return NO_VALUE;
}

static inline bool barrier_fences(const Code *code, const Event *barrier, AddressSpace space)
{
    enum { LOCAL_FENCE = 1, GLOBAL_FENCE = 2 };
    const Op *flags = op_of(code, op_of(code, barrier->op)->operands[0]);
    return flags->opcode != OP_CONSTANT ||
           flags->number & (space == SPACE_LOCAL ? LOCAL_FENCE : GLOBAL_FENCE);
}

static inline bool needs_whole_sub_group(const Event *event)
{
    return event->kind == EVENT_SUB_GROUP_BARRIER || event->kind == EVENT_SUB_GROUP_FUNCTION;
}

static inline bool needs_whole_group(const Event *event)
{
    return event->kind <= EVENT_WAIT;
}
