#include "facts/path_conditions.h"

#include <string.h>

static const Op *without_casts(const Code *code, Value value)
{
    const Op *op = op_of(code, value);
    return op->opcode == OP_ZEXT || op->opcode == OP_RESIZE ? without_casts(code, op->operands[0])
                                                            : op;
}

// A test of something that is computed from arguments alone is a switch too, though of no one
// value.
static bool is_of_arguments(const Code *code, const Op *op, unsigned depth)
{
    if (op->opcode == OP_PARAMETER || op->opcode == OP_CONSTANT)
        return true;
    for (int i = 0; i < 3; i++)
        if (!is_computable(op->opcode) || depth == 0 ||
            (op->operands[i] && !is_of_arguments(code, op_of(code, op->operands[i]), depth - 1)))
            return false;
    return true;
}

static PathCondition path_condition_of(const Code *code, const Kernel *kernel, const Op *test,
                                       bool holds)
{
    for (int side = 0; side < 2; side++) {
        const Op *tested = without_casts(code, test->operands[side]);
        const Op *other = op_of(code, test->operands[!side]);
        for (unsigned i = 0; tested->opcode == OP_PARAMETER && other->opcode == OP_CONSTANT &&
                             i < kernel->argument_count;
             i++)
            if (strcmp(kernel->arguments[i].name, tested->name) == 0)
                return (PathCondition){i, other->number,
                                       .holds_if_equal = holds == (test->opcode == OP_EQ)};
    }
    return (PathCondition){.argument = NO_ARGUMENT};
}

static void add_conditions(const Code *code, const Kernel *kernel, Value condition, bool holds,
                           GArray *conditions)
{
    const Op *op = op_of(code, condition);
    if (op->opcode == OP_CONSTANT && (op->number != 0) != holds) {
        g_array_append_vals(conditions, &(PathCondition){.argument = NO_ARGUMENT}, 1);
    } else if (op->opcode == OP_XOR && op_of(code, op->operands[1])->opcode == OP_CONSTANT) {
        add_conditions(code, kernel, op->operands[0], !holds, conditions);
    } else if ((op->opcode == OP_EQ || op->opcode == OP_NE) && is_of_arguments(code, op, 4)) {
        PathCondition found = path_condition_of(code, kernel, op, holds);
        g_array_append_val(conditions, found);
    }
}

void find_path_conditions(const Code *code, const Kernel *kernel, unsigned block, Arena *arena,
                          Access *access)
{
    g_autoptr(GArray) conditions = g_array_new(false, false, sizeof(PathCondition));
    for (int i = 0; block > 0 && i < MAX_CONDITION_DEPTH;
         block = code->blocks[block].dominator, i++) {
        Value condition = entry_condition(code, block);
        if (condition)
            add_conditions(code, kernel, condition, true, conditions);
    }
    access->conditions =
        conditions->len ? ARENA_COPY_ARRAY(arena, PathCondition, conditions) : NULL;
    access->condition_count = conditions->len;
}
