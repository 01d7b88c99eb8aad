// Making ops: constant folding, a few identities that keep conditions plain, and value numbering.
#include "ir/code.h"

#include "ir/evaluate.h"

#include <string.h>

static uint64_t hash_expression(const Op *op)
{
    uint64_t hash = (uint64_t)op->number * 257 + op->opcode * 65U + op->bits;
    for (int i = 0; i < 3; i++)
        hash = (hash + op->operands[i]) * 0x9E3779B97F4A7C15ULL;
    return hash >> 32;
}

static bool is_same_expression(const Op *a, const Op *b)
{
    return a->opcode == b->opcode && a->number == b->number && a->bits == b->bits &&
           a->is_float == b->is_float && memcmp(a->operands, b->operands, sizeof a->operands) == 0;
}

// Where an equal op is listed, or else where this one is to be.
static Value *find_expression(const Code *code, const Op *op)
{
    for (uint64_t index = hash_expression(op);; index++) {
        Value *slot = &code->expressions[index & (code->expression_slots - 1)];
        if (!*slot || is_same_expression(op_of(code, *slot), op))
            return slot;
    }
}

static void grow_expressions(Code *code)
{
    g_autofree Value *earlier = code->expressions;
    unsigned count = code->expression_slots;
    code->expression_slots = MAX(4 * count, 1024);
    code->expressions = g_new0(Value, code->expression_slots);
    for (unsigned i = 0; i < count; i++)
        if (earlier[i])
            *find_expression(code, op_of(code, earlier[i])) = earlier[i];
}

Code *code_new(void)
{
    Code *code = g_new0(Code, 1);
    code->arena = arena_new();
    code->ops = g_array_sized_new(false, false, sizeof(Op), 256);
    g_array_append_vals(code->ops, &(Op){0}, 1); // NO_VALUE
    code->objects = g_array_new(false, false, sizeof(Object));
    code->sites = g_array_new(false, false, sizeof(Site));
    code->events = g_array_new(false, false, sizeof(Event));
    code->results = g_array_new(false, false, sizeof(Value));
    return code;
}

void code_free(Code *code)
{
    for (unsigned i = 0; i < code->block_count; i++)
        g_array_unref(code->blocks[i].ops);
    for (unsigned i = 0; i < code->objects->len; i++) {
        g_array_unref(object_of(code, i)->sites);
        g_array_unref(object_of(code, i)->stores);
    }
    g_array_unref(code->ops);
    g_array_unref(code->objects);
    g_array_unref(code->sites);
    g_array_unref(code->results);
    g_array_unref(code->events);
    g_free(code->expressions);
    arena_free(code->arena);
    g_free(code);
}

Value code_pinned(Code *code, Op op)
{
    Value value = code->ops->len;
    g_array_append_val(code->ops, op);
    g_array_append_val(code->blocks[op.block].ops, value);
    if (op.opcode == OP_STORE)
        g_array_append_val(object_of(code, (size_t)op.number)->stores, value);
    return value;
}

static bool is_number(const Op *op, int64_t number)
{
    return op->opcode == OP_CONSTANT && op->number == number;
}

static bool fold(const Code *code, Op *op)
{
    int64_t values[3] = {0};
    for (int i = 0; i < 3 && op->operands[i]; i++) {
        if (op_of(code, op->operands[i])->opcode != OP_CONSTANT)
            return false;
        values[i] = op_of(code, op->operands[i])->number;
    }
    int64_t result = evaluate(op->opcode, op, values[0], values[1], values[2]);
    *op = (Op){.opcode = OP_CONSTANT, .bits = op->bits, .is_float = op->is_float, .number = result};
    return true;
}

static Value negated_comparison(Code *code, Op comparison)
{
    static const Opcode opposite[] = {OP_NE, OP_EQ, OP_SLE, OP_SLT, OP_ULE, OP_ULT};
    return code_expression(code,
                           (Op){.opcode = opposite[comparison.opcode - OP_EQ],
                                .bits = 1,
                                .operands = {comparison.operands[1], comparison.operands[0]}});
}

// A condition that went through an int or a bool variable is that condition again.
static Value truth_within(const Code *code, Value value)
{
    const Op *op = op_of(code, value);
    while (op->opcode == OP_ZEXT || op->opcode == OP_RESIZE) {
        value = op->operands[0];
        op = op_of(code, value);
    }
    return op->bits == 1 ? value : NO_VALUE;
}

static Value simplify(Code *code, const Op *op)
{
    Value a = op->operands[0];
    const Op *left = op_of(code, a);
    const Op *right = op_of(code, op->operands[1]);
    switch (op->opcode) {
    case OP_ADD:
    case OP_UMAX:
        return is_number(right, 0) ? a : is_number(left, 0) ? op->operands[1] : NO_VALUE;
    case OP_MUL:
        return is_number(right, 1) ? a : NO_VALUE;
    case OP_RESIZE:
        return left->bits == op->bits ? a : op->bits == 1 ? truth_within(code, a) : NO_VALUE;
    case OP_NE:
        return is_number(right, 0) ? truth_within(code, a) : NO_VALUE;
    case OP_XOR:
        return is_number(right, -1) && left->opcode >= OP_EQ && left->opcode <= OP_ULE
                   ? negated_comparison(code, *left)
                   : NO_VALUE;
    case OP_SELECT:
        return left->opcode == OP_CONSTANT ? op->operands[left->number ? 1 : 2] : NO_VALUE;
    default:
        return NO_VALUE;
    }
}

Value code_expression(Code *code, Op op)
{
    if (is_computable(op.opcode) && !fold(code, &op)) {
        Value simpler = simplify(code, &op);
        if (simpler)
            return simpler;
    }
    while (2 * code->ops->len >= code->expression_slots)
        grow_expressions(code);
    Value *slot = find_expression(code, &op);
    if (*slot)
        return *slot;

    // The operands all dominate the use, so the latest of them is dominated by the others.
    op.block = 0;
    for (int i = 0; i < 3; i++)
        op.block = MAX(op.block, op_of(code, op.operands[i])->block);
    return *slot = code_pinned(code, op);
}
