// Thin wrappers over LLVM's C API, and the reading of built-ins' mangled names.
#include "frontend/llvm/ir.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char users_mark[] = "cllint.users";

LLVMValueRef ir_first_instruction(LLVMValueRef function)
{
    LLVMBasicBlockRef entry = LLVMGetFirstBasicBlock(function);
    return entry ? LLVMGetFirstInstruction(entry) : NULL;
}

LLVMValueRef ir_next_instruction(LLVMValueRef instruction)
{
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    if (next)
        return next;
    LLVMBasicBlockRef block = LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction));
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMOpcode ir_opcode(LLVMValueRef value)
{
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

const char *ir_name(LLVMValueRef value)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

bool ir_is_pointer(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
}

IrSpace ir_space(LLVMValueRef pointer)
{
    return (IrSpace)LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
}

LLVMValueRef ir_only_user(LLVMValueRef value)
{
    LLVMUseRef use = LLVMGetFirstUse(value);
    return use && !LLVMGetNextUse(use) ? LLVMGetUser(use) : NULL;
}

LLVMValueRef ir_base_pointer(LLVMValueRef pointer)
{
    for (;;) {
        LLVMOpcode opcode = ir_opcode(pointer);
        if (opcode != LLVMGetElementPtr && opcode != LLVMAddrSpaceCast && opcode != LLVMBitCast)
            return pointer;
        pointer = LLVMGetOperand(pointer, 0);
    }
}

LLVMValueRef ir_callee(LLVMValueRef instruction)
{
    return LLVMIsACallInst(instruction) ? LLVMIsAFunction(LLVMGetCalledValue(instruction)) : NULL;
}

bool ir_is_memory_intrinsic(LLVMValueRef callee, const char *name)
{
    return callee && LLVMGetIntrinsicID(callee) && g_str_has_prefix(ir_name(callee), "llvm.mem") &&
           g_str_has_prefix(ir_name(callee) + strlen("llvm.mem"), name);
}

Signature ir_signature(LLVMValueRef function)
{
    Signature signature = {0};
    const char *name = ir_name(function);
    if (!g_str_has_prefix(name, "_Z") || !g_ascii_isdigit(name[2])) {
        g_strlcpy(signature.name, name, sizeof signature.name);
        return signature;
    }
    // Itanium mangling: the name's length, the name, then a code for each parameter.
    char *start = NULL;
    size_t length = strtoul(name + 2, &start, 10);
    length = MIN(length, strlen(start));
    g_strlcpy(signature.name, start, MIN(length + 1, sizeof signature.name));
    const char *type = start + length;
    if (g_str_has_prefix(type, "Dv") && strchr(type, '_'))
        type = strchr(type, '_') + 1;
    signature.is_unsigned = *type && strchr("htjm", *type);
    return signature;
}

bool ir_is_provided(LLVMValueRef function)
{
    if (!LLVMIsDeclaration(function))
        return false;
    const char *name = ir_name(function);
    return ((name[0] == '_' || strchr(name, '.') || strcmp(name, "printf") == 0) &&
            !LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, users_mark,
                                           sizeof users_mark - 1)) ||
           is_vendor_builtin(ir_signature(function).name);
}

void ir_mark_as_users(LLVMValueRef function)
{
    LLVMContextRef context = LLVMGetModuleContext(LLVMGetGlobalParent(function));
    LLVMAddAttributeAtIndex(
        function, LLVMAttributeFunctionIndex,
        LLVMCreateStringAttribute(context, users_mark, sizeof users_mark - 1, "", 0));
}

const Builtin *ir_builtin(LLVMValueRef function)
{
    return function && ir_is_provided(function) ? builtin_find(ir_signature(function).name) : NULL;
}

const char *ir_variable_name(LLVMValueRef variable, Arena *arena)
{
    const char *name = ir_name(variable);
    const char *last = name;
    size_t last_length = strlen(name);
    // C++ writes each part of a name after its length, and C writes "function.name.2".
    bool is_mangled = g_str_has_prefix(name, "_Z");
    while (*name) {
        char *start = (char *)name;
        size_t length = is_mangled ? strtoul(name, &start, 10) : strcspn(name, ".");
        length = MIN(length, strlen(start));
        if (length > 0 && !g_ascii_isdigit(*start)) {
            last = start;
            last_length = length;
        }
        name = start + MAX(length, start == name);
    }
    return arena_substring(arena, last, last_length);
}

bool ir_touches_no_memory(LLVMValueRef function)
{
    LLVMAttributeRef memory =
        LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                    LLVMGetEnumAttributeKindForName("memory", strlen("memory")));
    return memory && LLVMGetEnumAttributeValue(memory) == 0;
}
