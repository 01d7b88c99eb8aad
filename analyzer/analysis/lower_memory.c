// Loads, stores and the built-ins that take pointers. Each access to shared memory becomes a site.
// Private memory that SSA construction left behind is tracked by its values instead.
#include "analysis/lowering.h"
#include "analysis/origins.h"
#include "frontend/marks.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Value address;
    const unsigned *objects;
    unsigned object_count;
} Target;

static Target target_of(Lowering *lowering, LLVMValueRef pointer)
{
    g_autoptr(GPtrArray) origins = origins_of(pointer);
    unsigned *objects = ARENA_NEW(lowering->code->arena, unsigned, origins->len);
    for (unsigned i = 0; i < origins->len; i++)
        objects[i] = object_index(lowering, origins->pdata[i]);
    return (Target){lowered(lowering, pointer, 0), objects, origins->len};
}

static Target moved(Lowering *lowering, Target target, Value index, int64_t scale)
{
    target.address = make_offset(lowering, target.address, index, scale);
    return target;
}

static Target moved_by_bytes(Lowering *lowering, Target target, unsigned bytes)
{
    return bytes ? moved(lowering, target, make_constant(lowering, bytes, 64), 1) : target;
}

static void add_site(Lowering *lowering, LLVMValueRef instruction, Target target, Site site)
{
    Code *code = lowering->code;
    unsigned *shared = ARENA_NEW(code->arena, unsigned, target.object_count);
    for (unsigned i = 0; i < target.object_count; i++)
        if (object_of(code, target.objects[i])->space != SPACE_PRIVATE)
            shared[site.object_count++] = target.objects[i];
    if (site.object_count == 0 || site.size == 0)
        return;
    site.objects = shared;
    site.address = target.address;
    site.used = site.used ? site.used : site.size;
    site.element_size = site.element_size ? site.element_size : site.size;
    site.block = lowering->block;
    site.barriers_before = code->barrier_count;
    site.source = instruction;
    site.location = LLVMInstructionGetDebugLoc(instruction);
    g_array_append_val(code->sites, site);
    make_pinned(lowering, OP_ACCESS, (Shape){0}, site.address, code->sites->len - 1);
}

static void add_marked_site(Lowering *lowering, LLVMValueRef instruction, Target target,
                            AccessKind kind, Shape shape)
{
    Footprint footprint;
    if (marked_footprint(instruction, &footprint))
        add_site(lowering, instruction, moved_by_bytes(lowering, target, footprint.offset),
                 (Site){.size = footprint.size,
                        .used = footprint.used,
                        .element_size = footprint.is_component ? shape.bytes : 0,
                        .kind = kind,
                        .is_component = footprint.is_component,
                        .is_volatile = footprint.is_volatile});
}

static void define_loaded(Lowering *lowering, LLVMValueRef instruction, Target target,
                          unsigned component_bytes)
{
    Shape shape = shape_of(lowering, LLVMTypeOf(instruction));
    int64_t object = target.object_count == 1 ? (int64_t)target.objects[0] : -1;
    bool never_changes = object >= 0 && object_of(lowering->code, (size_t)object)->is_read_only;
    Value *components = define_components(lowering, instruction);
    for (unsigned c = 0; c < shape.count; c++) {
        Op op = {.opcode = OP_LOAD,
                 .bits = shape.bits,
                 .is_float = shape.is_float,
                 .operands = {moved_by_bytes(lowering, target, c * component_bytes).address},
                 .number = object,
                 .block = lowering->block,
                 .location = LLVMInstructionGetDebugLoc(instruction)};
        components[c] =
            never_changes ? code_expression(lowering->code, op) : code_pinned(lowering->code, op);
    }
    GArray *sites = lowering->code->sites;
    Site *site = sites->len ? site_of(lowering->code, sites->len - 1) : NULL;
    if (site && site->source == instruction) {
        site->loaded = components;
        site->loaded_count = shape.count;
    }
}

static void store_if_private(Lowering *lowering, Target target, Value value, unsigned bits)
{
    for (unsigned i = 0; i < target.object_count; i++)
        if (object_of(lowering->code, target.objects[i])->space == SPACE_PRIVATE)
            code_pinned(lowering->code, (Op){.opcode = OP_STORE,
                                             .bits = target.object_count == 1 ? (uint8_t)bits : 0,
                                             .operands = {target.address, value},
                                             .number = target.objects[i],
                                             .block = lowering->block});
}

static bool may_be_private(const Lowering *lowering, Target target)
{
    for (unsigned i = 0; i < target.object_count; i++)
        if (object_of(lowering->code, target.objects[i])->space == SPACE_PRIVATE)
            return true;
    return false;
}

static void store_components(Lowering *lowering, Target target, LLVMValueRef value)
{
    Shape shape = shape_of(lowering, LLVMTypeOf(value));
    for (unsigned c = 0; c < shape.count && may_be_private(lowering, target); c++)
        store_if_private(lowering, moved_by_bytes(lowering, target, c * shape.bytes),
                         lowered(lowering, value, c), shape.bits);
}

// The frontend's stand-in for a macro that the host defines.
static bool is_stand_in(LLVMValueRef pointer)
{
    return LLVMIsAGlobalVariable(pointer) && ir_space(pointer) == IR_CONSTANT &&
           !LLVMGetInitializer(pointer) &&
           LLVMGetTypeKind(LLVMGlobalGetValueType(pointer)) != LLVMArrayTypeKind;
}

void lower_load(Lowering *lowering, LLVMValueRef load)
{
    LLVMValueRef pointer = LLVMGetOperand(load, 0);
    Shape shape = shape_of(lowering, LLVMTypeOf(load));
    if (is_stand_in(pointer)) {
        Value *components = define_components(lowering, load);
        for (unsigned c = 0; c < shape.count; c++)
            components[c] = make_host_value(
                lowering, ir_variable_name(pointer, lowering->code->arena), shape, c);
        return;
    }
    Target target = target_of(lowering, pointer);
    add_marked_site(lowering, load, target, KIND_READ, shape);
    define_loaded(lowering, load, target, shape.bytes);
}

void lower_store(Lowering *lowering, LLVMValueRef store)
{
    Target target = target_of(lowering, LLVMGetOperand(store, 1));
    LLVMValueRef value = LLVMGetOperand(store, 0);
    add_marked_site(lowering, store, target, KIND_WRITE, shape_of(lowering, LLVMTypeOf(value)));
    store_components(lowering, target, value);
}

void clobber_private_operands(Lowering *lowering, LLVMValueRef user, unsigned count, Value value)
{
    for (unsigned i = 0; i < count; i++)
        if (ir_is_pointer(LLVMGetOperand(user, i)))
            store_if_private(lowering, target_of(lowering, LLVMGetOperand(user, i)), value, 0);
}

void hide_accesses_of_operands(Lowering *lowering, LLVMValueRef call)
{
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        if (!ir_is_pointer(LLVMGetOperand(call, i)))
            continue;
        Target target = target_of(lowering, LLVMGetOperand(call, i));
        for (unsigned k = 0; k < target.object_count; k++)
            object_of(lowering->code, target.objects[k])->has_hidden_accesses = true;
    }
}

Value contents_of_operands(Lowering *lowering, LLVMValueRef user, unsigned first, unsigned end)
{
    Value contents = NO_VALUE;
    for (unsigned i = first; i < end; i++) {
        if (!ir_is_pointer(LLVMGetOperand(user, i)))
            continue;
        Target target = target_of(lowering, LLVMGetOperand(user, i));
        Value loaded = make_pinned(lowering, OP_LOAD, (Shape){.bits = 64}, target.address,
                                   target.object_count == 1 ? (int64_t)target.objects[0] : -1);
        contents = code_expression(
            lowering->code, (Op){.opcode = OP_MIX, .bits = 64, .operands = {loaded, contents}});
    }
    return contents;
}

static unsigned size_of_value(const Lowering *lowering, LLVMValueRef value)
{
    Shape shape = shape_of(lowering, LLVMTypeOf(value));
    return shape.bytes * shape.count;
}

void lower_atomic(Lowering *lowering, LLVMValueRef instruction, LLVMValueRef pointer)
{
    // The result tells the width, but for a store or a compare-and-swap that gives a truth value.
    unsigned size = size_of_value(lowering, instruction);
    bool is_call = LLVMIsACallInst(instruction);
    for (unsigned i = 1; i < (is_call ? MIN(LLVMGetNumArgOperands(instruction), 3) : 2); i++)
        if ((size < 4 || !is_call) && !ir_is_pointer(LLVMGetOperand(instruction, i)))
            size = size_of_value(lowering, LLVMGetOperand(instruction, i));
    add_site(lowering, instruction, target_of(lowering, pointer),
             (Site){.size = MAX(size, 4), .kind = KIND_ATOMIC});
    define_unknown(lowering, instruction, OP_TICKET, 0);
    if (is_call)
        clobber_private_operands(lowering, instruction, LLVMGetNumArgOperands(instruction),
                                 lowered(lowering, instruction, 0));
}

// OpenCL C 6.15.7: the offset counts whole vectors, and only the aligned forms pad three to four.
static void lower_vector_access(Lowering *lowering, LLVMValueRef call, bool is_store)
{
    Signature signature = ir_signature(ir_callee(call));
    LLVMValueRef value = is_store ? LLVMGetOperand(call, 0) : call;
    Shape shape = shape_of(lowering, LLVMTypeOf(value));
    unsigned element = strstr(signature.name, "_half") ? 2 : shape.bytes;
    unsigned step = shape.count == 3 && strstr(signature.name, "a_half") ? 4 : shape.count;

    Target target = moved(lowering, target_of(lowering, LLVMGetOperand(call, 1 + is_store)),
                          lowered_operand(lowering, call, is_store, 0), (int64_t)step * element);
    add_site(lowering, call, target,
             (Site){.size = step * element,
                    .used = shape.count * element,
                    .element_size = element,
                    .kind = is_store ? KIND_WRITE : KIND_READ});
    if (is_store)
        store_components(lowering, target, value);
    else
        define_loaded(lowering, call, target, element);
}

static void lower_second_result(Lowering *lowering, LLVMValueRef call)
{
    const char *symbol = ir_name(ir_callee(call));
    Shape shape = shape_of(lowering, LLVMTypeOf(call));
    bool is_exponent =
        strstr(symbol, "frexp") || strstr(symbol, "remquo") || strstr(symbol, "lgamma");
    Target target = target_of(lowering, LLVMGetOperand(call, LLVMGetNumArgOperands(call) - 1));
    add_site(lowering, call, target,
             (Site){.size = (is_exponent ? 4 : shape.bytes) * (shape.count + (shape.count == 3)),
                    .kind = KIND_WRITE});
    define_unknown(lowering, call, OP_MIX, 0);
    store_if_private(lowering, target, lowered(lowering, call, 0), 0);
}

// The element type of a copy shows only in the mangling of its first parameter, "PU3AS3Dv4_f".
static unsigned copied_element_size(LLVMValueRef callee)
{
    const char *type = strstr(ir_name(callee), "PU3AS");
    if (!type || strlen(type) <= strlen("PU3AS3"))
        return 1;
    type += strlen("PU3AS3");
    unsigned count = 1;
    if (g_str_has_prefix(type, "Dv")) {
        char *end = NULL;
        count = (unsigned)strtoul(type + 2, &end, 10);
        type = end + 1;
    }
    unsigned bytes = strchr("lmd", *type)   ? 8
                     : strchr("ijf", *type) ? 4
                     : strchr("stD", *type) ? 2
                                            : 1;
    return bytes * (count + (count == 3));
}

// Modelled as each work-item copying one element, which is how the vendors do it.
static void lower_group_copy(Lowering *lowering, LLVMValueRef call, const Builtin *builtin)
{
    unsigned size = copied_element_size(ir_callee(call));
    for (unsigned i = 0; builtin->arguments[i]; i++) {
        if (builtin->arguments[i] == '-')
            continue;
        LLVMValueRef pointer = LLVMGetOperand(call, i);
        Value index = linear_local_id(lowering);
        if (builtin->kind == BUILTIN_STRIDED_GROUP_COPY && ir_space(pointer) == IR_GLOBAL)
            index = make_binary(lowering, OP_MUL, index, lowered_operand(lowering, call, 3, 0));
        add_site(
            lowering, call, moved(lowering, target_of(lowering, pointer), index, size),
            (Site){.size = size, .kind = i == 0 ? KIND_WRITE : KIND_READ, .is_collective = true});
    }
    define_unknown(lowering, call, OP_COLLECTIVE, 1);
}

static Value texel_number(Lowering *lowering, LLVMValueRef call)
{
    bool has_sampler =
        LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(call, 1))) == LLVMTargetExtTypeKind;
    LLVMValueRef coordinates = LLVMGetOperand(call, 1 + has_sampler);
    Shape shape = shape_of(lowering, LLVMTypeOf(coordinates));
    Value texel = make_constant(lowering, 0, 64);
    int64_t scale = 1;
    for (unsigned c = 0; c < MIN(shape.count, 3); c++, scale *= IMAGE_ROW) {
        Value coordinate = lowered(lowering, coordinates, c);
        texel = make_offset(lowering, texel,
                            shape.is_float ? make_integer(lowering, coordinate, 32) : coordinate,
                            scale);
    }
    return texel;
}

static void lower_image_or_block(Lowering *lowering, LLVMValueRef call, const Builtin *builtin)
{
    bool reads = builtin->arguments[0] == 'R';
    Site site = {.size = 1, .kind = reads ? KIND_READ : KIND_WRITE};
    Target target = target_of(lowering, LLVMGetOperand(call, 0));
    site.is_image = !ir_is_pointer(LLVMGetOperand(call, 0));
    if (site.is_image)
        target.address = texel_number(lowering, call);
    else
        site.size = size_of_value(lowering, reads ? call : LLVMGetOperand(call, 1));
    site.is_collective = builtin->kind == BUILTIN_BLOCK_ACCESS;
    if (site.is_collective)
        target = moved(lowering, target, make_leaf(lowering, OP_LANE_ID, 0), site.size);
    add_site(lowering, call, target, site);
    if (reads)
        define_loaded(lowering, call, target, site.is_image ? 0 : 1);
}

void lower_memory_builtin(Lowering *lowering, LLVMValueRef call, const Builtin *builtin)
{
    LLVMValueRef first = LLVMGetOperand(call, 0);
    switch (builtin->kind) {
    case BUILTIN_VECTOR_LOAD:
    case BUILTIN_VECTOR_STORE:
        lower_vector_access(lowering, call, builtin->kind == BUILTIN_VECTOR_STORE);
        break;
    case BUILTIN_ATOMIC:
        lower_atomic(lowering, call, first);
        break;
    case BUILTIN_SECOND_RESULT:
        lower_second_result(lowering, call);
        break;
    case BUILTIN_GROUP_COPY:
    case BUILTIN_STRIDED_GROUP_COPY:
    case BUILTIN_BOX_GROUP_COPY:
        lower_group_copy(lowering, call, builtin);
        break;
    case BUILTIN_BLOCK_ACCESS:
    case BUILTIN_IMAGE_ACCESS:
        lower_image_or_block(lowering, call, builtin);
        break;
    case BUILTIN_ALIAS:
        *define_components(lowering, call) = lowered(lowering, first, 0);
        break;
    case BUILTIN_WHOLE_VALUE:
        if (LLVMIsAConstantInt(LLVMGetOperand(call, 1)))
            add_site(lowering, call, target_of(lowering, first),
                     (Site){.size = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(call, 1)),
                            .kind = builtin->arguments[0] == 'R' ? KIND_READ : KIND_WRITE});
        break;
    case BUILTIN_PACKET:
        define_unknown(lowering, call, OP_TICKET, 0);
        clobber_private_operands(lowering, call, LLVMGetNumArgOperands(call),
                                 lowered(lowering, call, 0));
        break;
    case BUILTIN_OTHER:
        define_unknown(lowering, call, OP_MIX, 0);
        break;
    }
}
