// Calls. The built-ins that indices are made of are spelt out, and the others are sorted by what
// their result may depend on.
#include "frontend/llvm/marks.h"
#include "ir/evaluate.h"
#include "ir/lower/lowering.h"

#include <string.h>

typedef struct {
    Lowering *lowering;
    const char *name;
    bool is_unsigned;
    Value x, y, z;
    Shape result;
} Call;

static bool is(const Call *call, const char *pattern)
{
    return builtin_name_matches(pattern, call->name);
}

static Value binary(const Call *call, Opcode opcode, Value a, Value b)
{
    return make_binary(call->lowering, opcode, a, b);
}

static Value number(const Call *call, int64_t value)
{
    return make_constant(call->lowering, value, op_of(call->lowering->code, call->x)->bits);
}

static Value high_product(const Call *call)
{
    Lowering *lowering = call->lowering;
    Value product = binary(call, OP_MUL, make_resized(lowering, call->x, 64, call->is_unsigned),
                           make_resized(lowering, call->y, 64, call->is_unsigned));
    Value high = binary(call, OP_ASHR, product, make_constant(lowering, call->result.bits, 64));
    return make_resized(lowering, high, call->result.bits, false);
}

static Value rotated(const Call *call)
{
    Value mask = number(call, call->result.bits - 1);
    Value back = binary(call, OP_AND, binary(call, OP_SUB, number(call, 0), call->y), mask);
    return binary(call, OP_OR, binary(call, OP_SHL, call->x, binary(call, OP_AND, call->y, mask)),
                  binary(call, OP_LSHR, call->x, back));
}

static Value widened(const Call *call, Value a)
{
    return make_resized(call->lowering, a, 64, call->is_unsigned);
}

// Clamps a signed value of 64 bits to the result's type. No index reaches the ends of an int.
static Value saturated(const Call *call, Value wide, bool to_unsigned)
{
    Lowering *lowering = call->lowering;
    unsigned bits = call->result.bits;
    if (to_unsigned || bits < 32)
        wide = binary(call, OP_SMAX, wide,
                      make_constant(lowering, to_unsigned ? 0 : -(1 << (bits - 1)), 64));
    if (bits < 32)
        wide = binary(call, OP_SMIN, wide,
                      make_constant(lowering, (1 << (bits - !to_unsigned)) - 1, 64));
    return make_resized(lowering, wide, bits, false);
}

static Value saturated_sum(const Call *call, Opcode opcode)
{
    if (call->result.bits < 32)
        return saturated(call, binary(call, opcode, widened(call, call->x), widened(call, call->y)),
                         call->is_unsigned);
    bool stops_at_zero = opcode == OP_SUB && call->is_unsigned;
    return binary(call, opcode, stops_at_zero ? binary(call, OP_UMAX, call->x, call->y) : call->x,
                  call->y);
}

static Value halved_sum(const Call *call, bool rounds_up)
{
    Lowering *lowering = call->lowering;
    Value sum = binary(call, OP_ADD, widened(call, call->x), widened(call, call->y));
    sum = binary(call, OP_ADD, sum, make_constant(lowering, rounds_up, 64));
    return make_resized(lowering, binary(call, OP_ASHR, sum, make_constant(lowering, 1, 64)),
                        call->result.bits, false);
}

// OpenCL C 6.15.3
static Value integer_function(const Call *call)
{
    Opcode least = call->is_unsigned ? OP_UMIN : OP_SMIN;
    Opcode greatest = call->is_unsigned ? OP_UMAX : OP_SMAX;
    Value x = call->x;
    Value y = call->y;
    if (is(call, "mad24"))
        return binary(call, OP_ADD, binary(call, OP_MUL, x, y), call->z);
    if (is(call, "mul24"))
        return binary(call, OP_MUL, x, y);
    if (is(call, "min") || is(call, "max"))
        return binary(call, is(call, "min") ? least : greatest, x, y);
    if (is(call, "clamp"))
        return binary(call, least, binary(call, greatest, x, y), call->z);
    if (is(call, "abs"))
        return call->is_unsigned
                   ? x
                   : binary(call, OP_SMAX, x, binary(call, OP_SUB, number(call, 0), x));
    if (is(call, "abs_diff"))
        return binary(call, OP_SUB, binary(call, greatest, x, y), binary(call, least, x, y));
    if (is(call, "add_sat") || is(call, "sub_sat"))
        return saturated_sum(call, is(call, "add_sat") ? OP_ADD : OP_SUB);
    if ((is(call, "hadd") || is(call, "rhadd")) && call->result.bits <= 32)
        return halved_sum(call, is(call, "rhadd"));
    if (is(call, "clz") || is(call, "popcount"))
        return binary(call, is(call, "clz") ? OP_CLZ : OP_POPCOUNT, x, NO_VALUE);
    if (is(call, "upsample"))
        return binary(call, OP_OR,
                      binary(call, OP_MUL,
                             make_resized(call->lowering, x, call->result.bits, false),
                             make_constant(call->lowering, (int64_t)1 << call->result.bits / 2,
                                           call->result.bits)),
                      make_resized(call->lowering, y, call->result.bits, true));
    if (is(call, "bitselect"))
        return binary(call, OP_OR, binary(call, OP_AND, x, make_not(call->lowering, call->z)),
                      binary(call, OP_AND, y, call->z));
    if (is(call, "rotate"))
        return rotated(call);
    if (is(call, "mul_hi") && call->result.bits <= 32)
        return high_product(call);
    return NO_VALUE;
}

static Value float_function(const Call *call)
{
    Lowering *lowering = call->lowering;
    const char *name = call->name;
    if (is(call, "native_*") || is(call, "half_*"))
        name = strchr(name, '_') + 1;
    if (is(call, "mad") || is(call, "fma"))
        return make_math(lowering, "+", make_math(lowering, "*", call->x, call->y), call->z);
    if (is(call, "clamp"))
        return make_math(lowering, "fmin", make_math(lowering, "fmax", call->x, call->y), call->z);
    return math_function(name) >= 0 ? make_math(lowering, name, call->x, call->y) : NO_VALUE;
}

// OpenCL C 6.4.3
static Value converted(const Call *call, bool from_float)
{
    Lowering *lowering = call->lowering;
    if (call->result.is_float)
        return from_float ? call->x : make_float(lowering, call->x, call->is_unsigned);
    bool saturates = strstr(call->name, "_sat");
    bool to_unsigned = is(call, "convert_u*");
    if (!from_float && saturates)
        return saturated(call, widened(call, call->x), to_unsigned);
    if (!from_float)
        return make_resized(lowering, call->x, call->result.bits, call->is_unsigned);
    const char *rounding = strstr(call->name, "_rte")   ? "rint"
                           : strstr(call->name, "_rtp") ? "ceil"
                           : strstr(call->name, "_rtn") ? "floor"
                                                        : NULL;
    Value rounded = rounding ? make_math(lowering, rounding, call->x, NO_VALUE) : call->x;
    return saturates ? saturated(call, make_integer(lowering, rounded, 64), to_unsigned)
                     : make_integer(lowering, rounded, call->result.bits);
}

// OpenCL C 6.15.6: a vector selects by its top bits, and a scalar by being non-zero.
static Value selected(const Call *call)
{
    Value zero = make_constant(call->lowering, 0, op_of(call->lowering->code, call->z)->bits);
    Value condition = binary(call, call->result.count > 1 ? OP_SLT : OP_NE, call->z, zero);
    return make_select(call->lowering, condition, call->y, call->x);
}

static Value spell_out(const Call *call)
{
    bool on_floats = op_of(call->lowering->code, call->x)->is_float;
    if (is(call, "convert_*"))
        return converted(call, on_floats);
    if (is(call, "select") && call->z)
        return selected(call);
    if (is(call, "llvm.expect.*"))
        return call->x;
    if (on_floats != call->result.is_float)
        return NO_VALUE;
    return on_floats ? float_function(call) : integer_function(call);
}

// OpenCL C 6.15.6: any() and all() test the top bits.
static bool lower_vote(Lowering *lowering, LLVMValueRef call, const char *name)
{
    bool is_any = strcmp(name, "any") == 0;
    if ((!is_any && strcmp(name, "all") != 0) || LLVMGetNumArgOperands(call) != 1)
        return false;
    Shape shape = shape_of(lowering, LLVMTypeOf(LLVMGetOperand(call, 0)));
    Value vote = NO_VALUE;
    for (unsigned c = 0; c < shape.count; c++) {
        Value component = lowered_operand(lowering, call, 0, c);
        Value is_set =
            make_binary(lowering, OP_SLT, component, make_constant(lowering, 0, shape.bits));
        vote = vote ? make_binary(lowering, is_any ? OP_OR : OP_AND, vote, is_set) : is_set;
    }
    *define_components(lowering, call) = make_resized(lowering, vote, 32, true);
    return true;
}

static bool lower_by_component(Lowering *lowering, LLVMValueRef instruction,
                               const Signature *signature)
{
    unsigned count = LLVMGetNumArgOperands(instruction);
    if (count == 0 || count > 3)
        return false;
    Call call = {.lowering = lowering,
                 .name = signature->name,
                 .is_unsigned = signature->is_unsigned,
                 .result = shape_of(lowering, LLVMTypeOf(instruction))};
    Value *components = define_components(lowering, instruction);
    for (unsigned c = 0; c < call.result.count; c++) {
        call.x = lowered_operand(lowering, instruction, 0, c);
        call.y = count > 1 ? lowered_operand(lowering, instruction, 1, c) : NO_VALUE;
        call.z = count > 2 ? lowered_operand(lowering, instruction, 2, c) : NO_VALUE;
        components[c] = spell_out(&call);
        if (!components[c])
            return false;
    }
    return true;
}

// Those of cl_khr_subgroups. The later extensions' functions work on the lanes that are active.
static bool needs_all_lanes(const char *name)
{
    static const char *const functions[] = {"sub_group_all", "sub_group_any", "sub_group_broadcast",
                                            "sub_group_reduce_*", "sub_group_scan_*"};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (builtin_name_matches(functions[i], name))
            return true;
    return false;
}

// OpenCL C 6.15.16 and 6.15.20. Scans and shuffles give each work-item a result of its own.
static bool lower_group_function(Lowering *lowering, LLVMValueRef call, const char *name)
{
    if (strcmp(name, "barrier") == 0 || strcmp(name, "work_group_barrier") == 0) {
        add_event(lowering, call, (Event){.kind = EVENT_BARRIER},
                  lowered_operand(lowering, call, 0, 0));
        lowering->code->barrier_count++;
        return true;
    }
    bool whole_group = g_str_has_prefix(name, "work_group_");
    if (!whole_group && !strstr(name, "sub_group_"))
        return false;
    lowering->code->uses_sub_groups |= !whole_group;
    if (whole_group)
        add_event(lowering, call, (Event){.kind = EVENT_GROUP_FUNCTION}, NO_VALUE);
    else if (strcmp(name, "sub_group_barrier") == 0)
        add_event(lowering, call, (Event){.kind = EVENT_SUB_GROUP_BARRIER}, NO_VALUE);
    else if (needs_all_lanes(name))
        add_event(lowering, call, (Event){.kind = EVENT_SUB_GROUP_FUNCTION}, NO_VALUE);
    bool is_shared = strstr(name, "_broadcast") || g_str_has_suffix(name, "_all") ||
                     g_str_has_suffix(name, "_any") || g_str_has_suffix(name, "_ballot") ||
                     (strstr(name, "_reduce_") && !strstr(name, "_clustered_"));
    define_unknown(lowering, call, is_shared ? OP_COLLECTIVE : OP_TICKET, whole_group);
    return true;
}

static void lower_opaque_call(Lowering *lowering, LLVMValueRef call)
{
    unsigned count = LLVMGetNumArgOperands(call);
    Value contents = contents_of_operands(lowering, call, 0, count);
    define_unknown(lowering, call, OP_OPAQUE, 0);
    for (unsigned c = 0; c < shape_of(lowering, LLVMTypeOf(call)).count; c++)
        op_of(lowering->code, lowered(lowering, call, c))->operands[1] = contents;
    clobber_private_operands(lowering, call, count, lowered(lowering, call, 0));
    hide_accesses_of_operands(lowering, call);
    if (!ir_callee(call) || !ir_is_provided(ir_callee(call)))
        add_event(lowering, call, (Event){.kind = EVENT_OPAQUE}, NO_VALUE);
}

static bool lower_marker(Lowering *lowering, LLVMValueRef call, const char *name)
{
    bool is_index = strcmp(name, "cllint.index") == 0;
    if (!is_index && strcmp(name, "cllint.unset") != 0)
        return false;
    unsigned length = 0;
    const char *variable = marked_variable(call, lowering->variable_mark_id, &length);
    Event event = {.kind = is_index ? EVENT_INDEX : EVENT_UNSET,
                   .name = arena_substring(lowering->code->arena, variable, length)};
    if (is_index)
        event.count = LLVMConstIntGetSExtValue(LLVMGetOperand(call, 1));
    add_event(lowering, call, event, is_index ? lowered_operand(lowering, call, 0, 0) : NO_VALUE);
    return true;
}

void lower_call(Lowering *lowering, LLVMValueRef call)
{
    LLVMValueRef callee = ir_callee(call);
    if (!callee || !ir_is_provided(callee)) {
        lower_opaque_call(lowering, call);
        return;
    }
    Signature signature = ir_signature(callee);
    const Builtin *builtin = builtin_find(signature.name);
    if (builtin && builtin->kind == BUILTIN_OTHER && is_vendor_builtin(signature.name)) {
        lower_opaque_call(lowering, call);
        return;
    }
    if (ir_is_memory_intrinsic(callee, ""))
        note_copied_contents(lowering, call);
    if (builtin)
        lower_memory_builtin(lowering, call, builtin);
    else if (ir_is_memory_intrinsic(callee, ""))
        clobber_private_operands(lowering, call, 1,
                                 ir_is_memory_intrinsic(callee, "set")
                                     ? lowered_operand(lowering, call, 1, 0)
                                     : contents_of_operands(lowering, call, 1, 2));
    else if (lower_marker(lowering, call, signature.name) ||
             lower_work_item_function(lowering, call, signature.name) ||
             lower_group_function(lowering, call, signature.name) ||
             lower_vote(lowering, call, signature.name) ||
             lower_by_component(lowering, call, &signature))
        return;
    else if (ir_touches_no_memory(callee) ||
             strcmp(signature.name, "__translate_sampler_initializer") == 0)
        define_unknown(lowering, call, OP_MIX, 0);
    else
        lower_opaque_call(lowering, call);
}
