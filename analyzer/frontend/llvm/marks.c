// The notes are metadata on instructions, or calls of marker functions where no instruction would
// survive.
#include "frontend/llvm/marks.h"

#include "frontend/llvm/ir.h"

#include <glib.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

static const char footprint_kind[] = "cllint.footprint";
static const char variable_kind[] = "cllint.variable";

static LLVMContextRef context_of(LLVMValueRef value)
{
    return LLVMGetTypeContext(LLVMTypeOf(value));
}

static unsigned kind_id(LLVMValueRef value, const char *kind)
{
    return LLVMGetMDKindIDInContext(context_of(value), kind, (unsigned)strlen(kind));
}

static void attach(LLVMValueRef instruction, const char *kind, const void *bytes, size_t length)
{
    LLVMContextRef context = context_of(instruction);
    LLVMMetadataRef string = LLVMMDStringInContext2(context, bytes, length);
    LLVMSetMetadata(instruction, kind_id(instruction, kind),
                    LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, &string, 1)));
}

static const char *attached(LLVMValueRef instruction, unsigned kind, unsigned *length)
{
    LLVMValueRef node = LLVMGetMetadata(instruction, kind);
    if (!node)
        return NULL;
    LLVMValueRef string = NULL;
    LLVMGetMDNodeOperands(node, &string);
    return LLVMGetMDString(string, length);
}

bool marked_footprint(LLVMValueRef instruction, Footprint *footprint)
{
    unsigned length = 0;
    const char *bytes = attached(instruction, kind_id(instruction, footprint_kind), &length);
    if (bytes)
        memcpy(footprint, bytes, sizeof *footprint);
    return bytes;
}

unsigned variable_mark_id(LLVMValueRef function)
{
    return kind_id(function, variable_kind);
}

const char *marked_variable(LLVMValueRef instruction, unsigned mark_id, unsigned *length)
{
    return attached(instruction, mark_id, length);
}

static unsigned component_count(LLVMValueRef vector)
{
    return LLVMGetVectorSize(LLVMTypeOf(vector));
}

static uint64_t constant_component(LLVMValueRef index)
{
    return LLVMIsAConstantInt(index) ? 1ULL << (LLVMConstIntGetZExtValue(index) & 63) : UINT64_MAX;
}

// A 3-vector is moved as a 4-vector, through a shuffle that is no swizzle of the user's.
static bool resizes_three_vector(LLVMValueRef value)
{
    return value && ir_opcode(value) == LLVMShuffleVector &&
           g_str_has_prefix(ir_name(value), "extractVec");
}

static LLVMValueRef without_resizing(LLVMValueRef value)
{
    return resizes_three_vector(value) ? LLVMGetOperand(value, 0) : value;
}

// The components that `value` sets in the vector that it takes as its first operand; 0 if it is no
// such change.
static uint64_t components_replaced(LLVMValueRef value)
{
    if (ir_opcode(value) == LLVMInsertElement)
        return constant_component(LLVMGetOperand(value, 2));
    if (ir_opcode(value) != LLVMShuffleVector ||
        component_count(value) != component_count(LLVMGetOperand(value, 0)))
        return 0;
    uint64_t replaced = 0;
    for (unsigned i = 0; i < component_count(value); i++) {
        int source = LLVMGetMaskValue(value, i);
        if (source >= (int)component_count(value))
            replaced |= 1ULL << i;
        else if (source != (int)i)
            return 0;
    }
    return replaced;
}

// The components that `store` really sets, if it writes back a vector that was just loaded.
static uint64_t components_stored(LLVMValueRef store)
{
    LLVMValueRef value = without_resizing(LLVMGetOperand(store, 0));
    uint64_t replaced = LLVMIsAInstruction(value) ? components_replaced(value) : 0;
    LLVMValueRef before = replaced ? without_resizing(LLVMGetOperand(value, 0)) : NULL;
    bool writes_back = before && LLVMIsALoadInst(before) && ir_only_user(before) &&
                       LLVMGetOperand(before, 0) == LLVMGetOperand(store, 1);
    return writes_back ? replaced : UINT64_MAX;
}

static uint64_t components_loaded(LLVMValueRef load)
{
    LLVMValueRef user = ir_only_user(load);
    if (resizes_three_vector(user)) {
        load = user;
        user = ir_only_user(user);
    }
    if (!user || LLVMGetOperand(user, 0) != load || resizes_three_vector(user))
        return UINT64_MAX;
    LLVMValueRef store = ir_only_user(user);
    if (resizes_three_vector(store))
        store = ir_only_user(store);
    if (components_replaced(user))
        return store && LLVMIsAStoreInst(store) && components_stored(store) != UINT64_MAX
                   ? 0
                   : UINT64_MAX;
    if (ir_opcode(user) == LLVMExtractElement)
        return constant_component(LLVMGetOperand(user, 1));
    if (ir_opcode(user) != LLVMShuffleVector)
        return UINT64_MAX;
    uint64_t taken = 0;
    for (unsigned i = 0; i < component_count(user); i++)
        if (LLVMGetMaskValue(user, i) >= 0)
            taken |= 1ULL << (LLVMGetMaskValue(user, i) & 63);
    return taken;
}

static void set_extent(Footprint *footprint, LLVMTargetDataRef layout, LLVMValueRef access)
{
    bool is_load = LLVMIsALoadInst(access);
    LLVMTypeRef type = LLVMTypeOf(is_load ? access : LLVMGetOperand(access, 0));
    footprint->size = footprint->used = (unsigned)LLVMABISizeOfType(layout, type);
    if (LLVMGetTypeKind(type) != LLVMVectorTypeKind || LLVMGetVectorSize(type) >= 64)
        return;

    footprint->is_triple =
        LLVMGetVectorSize(type) == 3 ||
        resizes_three_vector(is_load ? ir_only_user(access) : LLVMGetOperand(access, 0));
    uint64_t all = (1ULL << LLVMGetVectorSize(type)) - 1;
    uint64_t meant = all & (is_load ? components_loaded(access) : components_stored(access));
    if (meant == all)
        return;
    unsigned width = (unsigned)LLVMABISizeOfType(layout, LLVMGetElementType(type));
    footprint->is_component = true;
    footprint->offset = meant ? width * (unsigned)__builtin_ctzll(meant) : 0;
    footprint->size =
        meant ? width * (64U - (unsigned)__builtin_clzll(meant)) - footprint->offset : 0;
    footprint->used = width * (unsigned)__builtin_popcountll(meant);
}

// A store stands at its '=', but whatever computed its pointer stands in the expression to show.
static LLVMMetadataRef location_in_expression(LLVMValueRef access, LLVMValueRef pointer)
{
    while (ir_opcode(pointer) == LLVMAddrSpaceCast)
        pointer = LLVMGetOperand(pointer, 0);
    LLVMMetadataRef location =
        LLVMIsAInstruction(pointer) ? LLVMInstructionGetDebugLoc(pointer) : NULL;
    return location && LLVMDILocationGetLine(location) ? location
                                                       : LLVMInstructionGetDebugLoc(access);
}

static void mark_access(LLVMTargetDataRef layout, LLVMValueRef access, LLVMValueRef pointer)
{
    if (ir_space(pointer) == IR_PRIVATE)
        return;
    Footprint footprint;
    memset(&footprint, 0, sizeof footprint); // the padding becomes part of the mark
    set_extent(&footprint, layout, access);
    footprint.is_volatile = LLVMGetVolatile(access);
    attach(access, footprint_kind, &footprint, sizeof footprint);
    LLVMInstructionSetDebugLoc(access, location_in_expression(access, pointer));
    // No pass may drop or split it. A generic pointer may yet turn out to be private.
    if (ir_space(pointer) != IR_GENERIC)
        LLVMSetVolatile(access, true);
}

bool is_load_for_component_store(LLVMValueRef load)
{
    return LLVMGetTypeKind(LLVMTypeOf(load)) == LLVMVectorTypeKind && components_loaded(load) == 0;
}

LLVMValueRef insert_marker(LLVMValueRef instruction, const char *name, LLVMValueRef *operands,
                           unsigned count, LLVMMetadataRef location)
{
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction)));
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, true);
    g_autofree char *symbol = g_strconcat("cllint.", name, NULL);
    LLVMValueRef marker = LLVMGetNamedFunction(module, symbol);
    if (!marker)
        marker = LLVMAddFunction(module, symbol, type);

    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderBefore(builder, instruction);
    LLVMValueRef call = LLVMBuildCall2(builder, type, marker, operands, count, "");
    LLVMInstructionSetDebugLoc(call, location);
    LLVMDisposeBuilder(builder);
    return call;
}

static void mark_copy(LLVMValueRef copy, unsigned operand, const char *verb)
{
    LLVMValueRef operands[] = {LLVMGetOperand(copy, operand), LLVMGetOperand(copy, 2)};
    LLVMValueRef base = ir_base_pointer(operands[0]);
    bool is_initializer = LLVMIsAGlobalVariable(base) && LLVMGetLinkage(base) == LLVMPrivateLinkage;
    if (ir_space(operands[0]) != IR_PRIVATE && !is_initializer)
        insert_marker(copy, verb, operands, 2, location_in_expression(copy, operands[0]));
}

void set_marked_variable(LLVMValueRef instruction, const char *name)
{
    attach(instruction, variable_kind, name, strlen(name));
}

static void mark_variable(LLVMValueRef variable)
{
    LLVMValueRef value = NULL;
    FOR_EACH_USE (use, variable) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsALoadInst(user))
            continue;
        if (value || !LLVMIsAStoreInst(user) || LLVMGetOperand(user, 1) != variable)
            return;
        value = LLVMGetOperand(user, 0);
    }
    const char *name = ir_name(variable);
    bool is_users = *name && !strchr(name, '.') && strcmp(name, "retval") != 0;
    if (is_users && value && LLVMIsAInstruction(value))
        set_marked_variable(value, name);
}

void mark_function(LLVMValueRef function)
{
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
    mark_private_faults(function);
    FOR_EACH_INSTRUCTION (instruction, function) {
        LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
        if (opcode == LLVMAlloca) {
            mark_variable(instruction);
        } else if (opcode == LLVMLoad || opcode == LLVMStore) {
            mark_access(layout, instruction, LLVMGetOperand(instruction, opcode == LLVMStore));
        } else if (ir_is_memory_intrinsic(ir_callee(instruction), "")) {
            if (!ir_is_memory_intrinsic(ir_callee(instruction), "set"))
                mark_copy(instruction, 1, "read");
            mark_copy(instruction, 0, "write");
        }
    }
    keep_unset_paths(function);
}

bool remove_private_markers(LLVMValueRef function)
{
    g_autoptr(GPtrArray) markers = g_ptr_array_new();
    FOR_EACH_INSTRUCTION (instruction, function) {
        LLVMValueRef callee = ir_callee(instruction);
        if (callee && g_str_has_prefix(ir_name(callee), "cllint.") && ir_builtin(callee) &&
            ir_builtin(callee)->kind == BUILTIN_WHOLE_VALUE &&
            LLVMIsAAllocaInst(ir_base_pointer(LLVMGetOperand(instruction, 0))))
            g_ptr_array_add(markers, instruction);
    }
    for (unsigned i = 0; i < markers->len; i++)
        LLVMInstructionEraseFromParent(markers->pdata[i]);
    return markers->len > 0;
}
