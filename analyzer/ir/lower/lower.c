// The walk over a kernel's blocks: instructions in order, then edges, and phis' inputs at the end.
#include "frontend/llvm/marks.h"
#include "ir/lower/lowering.h"

#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>
#include <string.h>

static void lower_phi(Lowering *lowering, LLVMValueRef phi)
{
    Shape shape = shape_of(lowering, LLVMTypeOf(phi));
    Value *components = define_components(lowering, phi);
    for (unsigned c = 0; c < shape.count; c++)
        components[c] = make_pinned(lowering, OP_PHI, shape, NO_VALUE, 0);
}

// SSA construction calls the phis of a variable "name.0", "name.addr.1" and so on.
static void name_value(Lowering *lowering, LLVMValueRef instruction)
{
    unsigned length = 0;
    const char *name = marked_variable(instruction, lowering->variable_mark_id, &length);
    if (!name && LLVMIsAPHINode(instruction) && strpbrk(ir_name(instruction), "0123456789") &&
        !g_str_has_prefix(ir_name(instruction), "cond") &&
        !g_str_has_prefix(ir_name(instruction), "retval") &&
        !strstr(ir_name(instruction), ".sroa.")) {
        name = ir_name(instruction);
        length = (unsigned)strcspn(name, ".");
    }
    if (name && length > 0)
        name_components(lowering, instruction, name, length);
}

static bool has_outside_effect(LLVMValueRef instruction)
{
    LLVMValueRef callee = ir_callee(instruction);
    if (LLVMIsAStoreInst(instruction) || ir_is_memory_intrinsic(callee, ""))
        return !LLVMIsAAllocaInst(ir_base_pointer(LLVMGetOperand(instruction, !callee)));
    if (!LLVMIsACallInst(instruction))
        return LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction);
    if (callee && (ir_touches_no_memory(callee) || strcmp(ir_name(callee), "cllint.index") == 0))
        return false;
    const Builtin *builtin = ir_builtin(callee);
    return !builtin || builtin->kind != BUILTIN_VECTOR_LOAD;
}

static void add_result(Lowering *lowering, Value value)
{
    g_array_append_val(lowering->code->results, value);
}

static void add_operands_as_results(Lowering *lowering, LLVMValueRef instruction)
{
    bool is_call = LLVMIsACallInst(instruction);
    unsigned count =
        is_call ? LLVMGetNumArgOperands(instruction) : (unsigned)LLVMGetNumOperands(instruction);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        for (unsigned c = 0; c < shape_of(lowering, LLVMTypeOf(operand)).count; c++)
            add_result(lowering, lowered(lowering, operand, c));
        if (ir_is_pointer(operand) && LLVMIsAAllocaInst(ir_base_pointer(operand)))
            add_result(lowering, contents_of_operands(lowering, instruction, i, i + 1));
    }
}

static void lower_instruction(Lowering *lowering, LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMAlloca:
    case LLVMFence:
        return;
    case LLVMPHI:
        lower_phi(lowering, instruction);
        break;
    case LLVMLoad:
        lower_load(lowering, instruction);
        break;
    case LLVMStore:
        lower_store(lowering, instruction);
        break;
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        lower_atomic(lowering, instruction, LLVMGetOperand(instruction, 0));
        break;
    case LLVMCall:
        lower_call(lowering, instruction);
        break;
    default:
        lower_operation(lowering, instruction);
        name_value(lowering, instruction);
        return;
    }
    name_value(lowering, instruction);
    if (has_outside_effect(instruction))
        add_operands_as_results(lowering, instruction);
}

static void add_condition(Lowering *lowering, LLVMBasicBlockRef target, Value condition)
{
    add_result(lowering, condition);
    Block *block = &lowering->code->blocks[lowering->block];
    for (Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++)
        if (lowering->code->blocks[edge->target].source == target)
            edge->condition = edge->condition
                                  ? make_binary(lowering, OP_OR, edge->condition, condition)
                                  : condition;
}

static LLVMValueRef case_value(LLVMValueRef terminator, unsigned successor)
{
#if LLVM_VERSION_MAJOR >= 22
    return LLVMGetSwitchCaseValue(terminator, successor);
#else
    return LLVMGetOperand(terminator, 2 * successor);
#endif
}

static void lower_terminator(Lowering *lowering, LLVMValueRef terminator)
{
    if (lowering->code->blocks[lowering->block].edge_count < 2)
        return;
    bool has_own_test =
        LLVMIsABranchInst(terminator) && LLVMIsAInstruction(LLVMGetCondition(terminator));
    lowering->code->blocks[lowering->block].test_location =
        LLVMInstructionGetDebugLoc(has_own_test ? LLVMGetCondition(terminator) : terminator);
    if (LLVMIsABranchInst(terminator)) {
        Value condition = lowered(lowering, LLVMGetCondition(terminator), 0);
        add_condition(lowering, LLVMGetSuccessor(terminator, 0), condition);
        add_condition(lowering, LLVMGetSuccessor(terminator, 1), make_not(lowering, condition));
    } else if (LLVMIsASwitchInst(terminator)) {
        Value selector = lowered_operand(lowering, terminator, 0, 0);
        Value any = NO_VALUE;
        for (unsigned s = 1; s < LLVMGetNumSuccessors(terminator); s++) {
            Value matches = make_binary(lowering, OP_EQ, selector,
                                        lowered(lowering, case_value(terminator, s), 0));
            add_condition(lowering, LLVMGetSuccessor(terminator, s), matches);
            any = any ? make_binary(lowering, OP_OR, any, matches) : matches;
        }
        add_condition(lowering, LLVMGetSuccessor(terminator, 0), make_not(lowering, any));
    }
}

static void connect_phi(Lowering *lowering, const Block *block, LLVMValueRef phi)
{
    Code *code = lowering->code;
    for (unsigned c = 0; c < shape_of(lowering, LLVMTypeOf(phi)).count; c++) {
        Value *inputs = ARENA_NEW(code->arena, Value, block->predecessor_count);
        for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
            for (unsigned p = 0; p < block->predecessor_count; p++)
                if (code->blocks[block->predecessors[p]].source == LLVMGetIncomingBlock(phi, i))
                    inputs[p] = lowered(lowering, LLVMGetIncomingValue(phi, i), c);
        Value value = lowered(lowering, phi, c);
        op_of(code, value)->inputs = inputs;
    }
}

Code *lower_kernel(const KernelSource *source, const unsigned *effects, const Launch *launch)
{
    Code *code = code_new();
    code_lay_out_blocks(code, source->function);
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) objects = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) parameters = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < source->kernel.argument_count; i++)
        g_hash_table_insert(parameters, LLVMGetParam(source->function, i), GUINT_TO_POINTER(i + 1));
    KnownShape shapes[KNOWN_SHAPES] = {0};
    Lowering lowering = {.code = code,
                         .source = source,
                         .effects = effects,
                         .launch = launch,
                         .layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(source->function)),
                         .values = values,
                         .objects = objects,
                         .parameters = parameters,
                         .shapes = shapes,
                         .variable_mark_id = variable_mark_id(source->function)};

    for (; lowering.block < code->block_count; lowering.block++) {
        LLVMBasicBlockRef block = code->blocks[lowering.block].source;
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction != terminator;
             instruction = LLVMGetNextInstruction(instruction)) {
            Value first_new = code->ops->len;
            lower_instruction(&lowering, instruction);
            for (Value value = first_new; value < code->ops->len; value++) {
                op_of(code, value)->location = LLVMInstructionGetDebugLoc(instruction);
                op_of(code, value)->source = instruction;
            }
        }
        lower_terminator(&lowering, terminator);
    }
    lowering.block = 0;
    for (const Block *block = code->blocks; block < code->blocks + code->block_count; block++)
        for (LLVMValueRef phi = LLVMGetFirstInstruction(block->source); LLVMIsAPHINode(phi);
             phi = LLVMGetNextInstruction(phi))
            connect_phi(&lowering, block, phi);
    return code;
}
