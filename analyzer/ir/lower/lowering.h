// What the parts of lowering share.
#pragma once

#include "frontend/llvm/ir.h"
#include "ir/lower/lower.h"

// Of a type, or of each component of a vector type.
typedef struct {
    uint8_t bits;
    bool is_float;
    unsigned count;
    unsigned bytes; // of one component in memory
} Shape;

enum { KNOWN_SHAPES = 61 };

typedef struct {
    LLVMTypeRef type;
    Shape shape;
} KnownShape;

typedef struct {
    Code *code;
    const KernelSource *source;
    const unsigned *effects;
    const Launch *launch;
    LLVMTargetDataRef layout;
    GHashTable *values;     // LLVM value to its components
    GHashTable *objects;    // LLVM value to index + 1
    GHashTable *parameters; // likewise, among the kernel's arguments
    KnownShape *shapes;     // a cache, by a hash of the type
    unsigned variable_mark_id;
    unsigned block;
} Lowering;

Shape shape_of(const Lowering *lowering, LLVMTypeRef type);

unsigned size_of_value(const Lowering *lowering, LLVMValueRef value);

// Component `index` of `value`. A scalar stands for every component.
Value lowered(Lowering *lowering, LLVMValueRef value, unsigned index);
Value lowered_operand(Lowering *lowering, LLVMValueRef user, unsigned operand, unsigned index);

// Room for the components of `instruction`, for the caller to fill.
Value *define_components(Lowering *lowering, LLVMValueRef instruction);

void name_components(Lowering *lowering, LLVMValueRef instruction, const char *name, size_t length);

Value make_constant(Lowering *lowering, int64_t number, unsigned bits);
// Component `index` of an argument or a macro: what the user assumes for it, or else a symbol.
Value make_host_value(Lowering *lowering, const char *name, Shape shape, unsigned index);
Value make_leaf(Lowering *lowering, Opcode opcode, int64_t number);
// Of the width of `a`, or of one bit for a comparison.
Value make_binary(Lowering *lowering, Opcode opcode, Value a, Value b);
Value make_not(Lowering *lowering, Value a);
Value make_select(Lowering *lowering, Value condition, Value a, Value b);
Value make_resized(Lowering *lowering, Value a, unsigned bits, bool is_unsigned);
Value make_math(Lowering *lowering, const char *function, Value a, Value b);
Value make_float(Lowering *lowering, Value a, bool is_unsigned);
Value make_integer(Lowering *lowering, Value a, unsigned bits);
// `base` + `index` * `scale`, in 64 bits.
Value make_offset(Lowering *lowering, Value base, Value index, int64_t scale);
Value make_pinned(Lowering *lowering, Opcode opcode, Shape shape, Value a, int64_t number);

// One value that depends on every component of every operand of `user`.
Value mix_operands(Lowering *lowering, LLVMValueRef user);
// Defines `instruction` as `opcode`, of that one value.
void define_unknown(Lowering *lowering, LLVMValueRef instruction, Opcode opcode, int64_t number);

void add_event(Lowering *lowering, LLVMValueRef call, Event event, Value operand);

unsigned object_index(Lowering *lowering, LLVMValueRef origin);

// For an instruction or a constant expression that only computes.
void lower_operation(Lowering *lowering, LLVMValueRef operation);

void lower_load(Lowering *lowering, LLVMValueRef load);
void lower_store(Lowering *lowering, LLVMValueRef store);
void lower_atomic(Lowering *lowering, LLVMValueRef instruction, LLVMValueRef pointer);
void lower_memory_builtin(Lowering *lowering, LLVMValueRef call, const Builtin *builtin);
// For the memcpy or memset of a struct: notes the contents at the site that it writes.
void note_copied_contents(Lowering *lowering, LLVMValueRef call);
// After `user`, the private memory that its operands point to may hold anything like `value`.
void clobber_private_operands(Lowering *lowering, LLVMValueRef user, unsigned count, Value value);
void hide_accesses_of_operands(Lowering *lowering, LLVMValueRef call);
// One value that depends on all that those operands of `user` point to.
Value contents_of_operands(Lowering *lowering, LLVMValueRef user, unsigned first, unsigned end);

void lower_call(Lowering *lowering, LLVMValueRef call);
// False if `name` is no such function.
bool lower_work_item_function(Lowering *lowering, LLVMValueRef call, const char *name);
Value linear_local_id(Lowering *lowering);
