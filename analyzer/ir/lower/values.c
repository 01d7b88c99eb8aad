// The values of lowering: making ops, and finding the ops of LLVM's values.
#include "ir/evaluate.h"
#include "ir/lower/lowering.h"

#include <llvm-c/DebugInfo.h>

static Shape find_shape(const Lowering *lowering, LLVMTypeRef type)
{
    Shape shape = {.bits = 64, .count = 1};
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
        shape.count = LLVMGetVectorSize(type);
        type = LLVMGetElementType(type);
    }
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    shape.is_float =
        kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind;
    if (kind == LLVMIntegerTypeKind)
        shape.bits = (uint8_t)MIN(LLVMGetIntTypeWidth(type), 64);
    if (LLVMTypeIsSized(type))
        shape.bytes = (unsigned)LLVMABISizeOfType(lowering->layout, type);
    return shape;
}

Shape shape_of(const Lowering *lowering, LLVMTypeRef type)
{
    KnownShape *known = &lowering->shapes[(uintptr_t)type / sizeof(void *) % KNOWN_SHAPES];
    if (known->type != type)
        *known = (KnownShape){type, find_shape(lowering, type)};
    return known->shape;
}

unsigned size_of_value(const Lowering *lowering, LLVMValueRef value)
{
    Shape shape = shape_of(lowering, LLVMTypeOf(value));
    return shape.bytes * shape.count;
}

Value make_constant(Lowering *lowering, int64_t number, unsigned bits)
{
    return code_expression(lowering->code, (Op){.opcode = OP_CONSTANT,
                                                .bits = (uint8_t)bits,
                                                .number = sign_extended((uint64_t)number, bits)});
}

Value make_leaf(Lowering *lowering, Opcode opcode, int64_t number)
{
    return code_expression(lowering->code, (Op){.opcode = opcode, .bits = 64, .number = number});
}

Value make_binary(Lowering *lowering, Opcode opcode, Value a, Value b)
{
    bool compares = (opcode >= OP_EQ && opcode <= OP_ULE) || (opcode >= OP_FLT && opcode <= OP_FEQ);
    uint8_t bits = compares ? 1 : op_of(lowering->code, a)->bits;
    return code_expression(lowering->code,
                           (Op){.opcode = opcode, .bits = bits, .operands = {a, b}});
}

Value make_not(Lowering *lowering, Value a)
{
    return make_binary(lowering, OP_XOR, a,
                       make_constant(lowering, -1, op_of(lowering->code, a)->bits));
}

Value make_select(Lowering *lowering, Value condition, Value a, Value b)
{
    const Op *arm = op_of(lowering->code, a);
    return code_expression(lowering->code, (Op){.opcode = OP_SELECT,
                                                .bits = arm->bits,
                                                .is_float = arm->is_float,
                                                .operands = {condition, a, b}});
}

Value make_resized(Lowering *lowering, Value a, unsigned bits, bool is_unsigned)
{
    unsigned from = op_of(lowering->code, a)->bits;
    bool fills_zeros = is_unsigned && from < bits;
    return code_expression(lowering->code, (Op){.opcode = fills_zeros ? OP_ZEXT : OP_RESIZE,
                                                .bits = (uint8_t)bits,
                                                .operands = {a},
                                                .number = fills_zeros ? from : 0});
}

static Value make_real(Lowering *lowering, Op op)
{
    op.bits = 64;
    op.is_float = true;
    return code_expression(lowering->code, op);
}

Value make_math(Lowering *lowering, const char *function, Value a, Value b)
{
    return make_real(
        lowering, (Op){.opcode = OP_MATH, .operands = {a, b}, .number = math_function(function)});
}

Value make_float(Lowering *lowering, Value a, bool is_unsigned)
{
    return make_real(lowering, (Op){.opcode = OP_TO_FLOAT,
                                    .operands = {make_resized(lowering, a, 64, is_unsigned)}});
}

Value make_integer(Lowering *lowering, Value a, unsigned bits)
{
    return code_expression(lowering->code,
                           (Op){.opcode = OP_TO_INTEGER, .bits = (uint8_t)bits, .operands = {a}});
}

Value make_offset(Lowering *lowering, Value base, Value index, int64_t scale)
{
    Value scaled = make_binary(lowering, OP_MUL, make_resized(lowering, index, 64, false),
                               make_constant(lowering, scale, 64));
    return make_binary(lowering, OP_ADD, base, scaled);
}

Value make_pinned(Lowering *lowering, Opcode opcode, Shape shape, Value a, int64_t number)
{
    return code_pinned(lowering->code, (Op){.opcode = opcode,
                                            .bits = shape.bits,
                                            .is_float = shape.is_float,
                                            .operands = {a},
                                            .number = number,
                                            .block = lowering->block});
}

// Stored as their count, and then the components.
Value *define_components(Lowering *lowering, LLVMValueRef instruction)
{
    unsigned count = shape_of(lowering, LLVMTypeOf(instruction)).count;
    Value *components = ARENA_NEW(lowering->code->arena, Value, count + 1);
    components[0] = count;
    g_hash_table_insert(lowering->values, instruction, components);
    return components + 1;
}

Value mix_operands(Lowering *lowering, LLVMValueRef user)
{
    unsigned count =
        LLVMIsACallInst(user) ? LLVMGetNumArgOperands(user) : (unsigned)LLVMGetNumOperands(user);
    Value mix = NO_VALUE;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(user, i);
        for (unsigned c = 0; c < shape_of(lowering, LLVMTypeOf(operand)).count; c++)
            mix = code_expression(lowering->code,
                                  (Op){.opcode = OP_MIX,
                                       .bits = 64,
                                       .operands = {lowered(lowering, operand, c), mix}});
    }
    return mix;
}

void define_unknown(Lowering *lowering, LLVMValueRef instruction, Opcode opcode, int64_t number)
{
    Shape shape = shape_of(lowering, LLVMTypeOf(instruction));
    Value mix = mix_operands(lowering, instruction);
    Value *components = define_components(lowering, instruction);
    for (unsigned c = 0; c < shape.count; c++)
        components[c] = make_pinned(lowering, opcode, shape, mix, number);
}

static const char *component_name(Lowering *lowering, const char *name, unsigned count,
                                  unsigned index)
{
    if (count == 1)
        return name;
    if (count > 4)
        return arena_printf(lowering->code->arena, "%s.s%x", name, index);
    // There are too many for printf.
    char *text = ARENA_NEW(lowering->code->arena, char, strlen(name) + sizeof ".x");
    memcpy(stpcpy(text, name), (char[]){'.', "xyzw"[index]}, 2);
    return text;
}

Value make_host_value(Lowering *lowering, const char *name, Shape shape, unsigned index)
{
    name = component_name(lowering, name, shape.count, index);
    const Launch *launch = lowering->launch;
    const char *assumed = settings_assumed_value(launch->settings, launch->kernel, name);
    if (assumed && shape.is_float)
        return make_real(lowering, (Op){.opcode = OP_CONSTANT,
                                        .number = real_bits(g_ascii_strtod(assumed, NULL))});
    if (assumed)
        return make_constant(lowering, (int64_t)g_ascii_strtoull(assumed, NULL, 0), shape.bits);
    int64_t number = 0;
    if (!shape.is_float && find_host_number(launch, name, &number))
        return make_constant(lowering, number, shape.bits);
    return code_expression(lowering->code, (Op){.opcode = OP_PARAMETER,
                                                .bits = shape.bits,
                                                .is_float = shape.is_float,
                                                .number = g_quark_from_string(name),
                                                .name = name});
}

static Value lower_constant(Lowering *lowering, LLVMValueRef constant, unsigned index)
{
    Shape shape = shape_of(lowering, LLVMTypeOf(constant));
    LLVMValueRef element = shape.count > 1 ? LLVMGetAggregateElement(constant, index) : constant;
    if (element && LLVMIsAConstantInt(element) && shape.bytes <= sizeof(int64_t))
        return make_constant(lowering, LLVMConstIntGetSExtValue(element), shape.bits);
    if (element && LLVMIsAConstantFP(element)) {
        LLVMBool is_inexact = false;
        double real = LLVMConstRealGetDouble(element, &is_inexact);
        return make_real(lowering, (Op){.opcode = OP_CONSTANT, .number = real_bits(real)});
    }
    if (element && LLVMIsNull(element) &&
        (ir_is_pointer(element) || LLVMGetTypeKind(LLVMTypeOf(element)) == LLVMTargetExtTypeKind))
        return make_constant(lowering, 0, 64);
    return code_expression(
        lowering->code,
        (Op){.opcode = OP_UNDEFINED, .bits = shape.bits, .is_float = shape.is_float});
}

// For a value that no instruction has defined.
static void lower_on_demand(Lowering *lowering, LLVMValueRef value)
{
    if (LLVMIsAConstantExpr(value)) {
        lower_operation(lowering, value);
        return;
    }
    bool is_object = LLVMIsAGlobalVariable(value) || LLVMIsAAllocaInst(value) ||
                     (LLVMIsAArgument(value) && ir_is_pointer(value));
    Value *components = define_components(lowering, value);
    for (unsigned c = 0; c < shape_of(lowering, LLVMTypeOf(value)).count; c++) {
        if (is_object)
            components[c] = make_leaf(lowering, OP_OBJECT, object_index(lowering, value));
        else if (LLVMIsAArgument(value))
            components[c] =
                make_host_value(lowering, ir_name(value), shape_of(lowering, LLVMTypeOf(value)), c);
        else if (LLVMIsAConstant(value))
            components[c] = lower_constant(lowering, value, c);
        else
            components[c] = make_leaf(lowering, OP_UNDEFINED, 0);
    }
}

Value lowered(Lowering *lowering, LLVMValueRef value, unsigned index)
{
    const Value *components = g_hash_table_lookup(lowering->values, value);
    if (!components) {
        lower_on_demand(lowering, value);
        components = g_hash_table_lookup(lowering->values, value);
    }
    return components[1 + MIN(index, components[0] - 1)];
}

Value lowered_operand(Lowering *lowering, LLVMValueRef user, unsigned operand, unsigned index)
{
    return lowered(lowering, LLVMGetOperand(user, operand), index);
}

void name_components(Lowering *lowering, LLVMValueRef instruction, const char *name, size_t length)
{
    const Value *components = g_hash_table_lookup(lowering->values, instruction);
    const char *whole = arena_substring(lowering->code->arena, name, length);
    for (unsigned c = 0; components && c < components[0]; c++) {
        Op *op = op_of(lowering->code, components[1 + c]);
        if (!op->name && op->opcode != OP_CONSTANT)
            op->name = component_name(lowering, whole, components[0], c);
    }
}

void add_event(Lowering *lowering, LLVMValueRef call, Event event, Value operand)
{
    Code *code = lowering->code;
    event.op = make_pinned(lowering, OP_EVENT, (Shape){0}, operand, code->events->len);
    event.location = LLVMInstructionGetDebugLoc(call);
    if (!event.name && ir_callee(call))
        event.name = arena_string(code->arena, ir_signature(ir_callee(call)).name);
    g_array_append_val(code->events, event);
}
