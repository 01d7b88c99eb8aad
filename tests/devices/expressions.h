// Random index expressions, as OpenCL C text and as values.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef enum {
    GLOBAL_X,
    LOCAL_X,
    GLOBAL_Y,
    LOCAL_Y,
    GROUP_X,
    GROUP_Y,
    WIDTH,
    OFFSET,
    VARIABLE_COUNT,
} Variable;

static const char *const variable_texts[] = {
    "(int)get_global_id(0)",
    "(int)get_local_id(0)",
    "(int)get_global_id(1)",
    "(int)get_local_id(1)",
    "(int)get_group_id(0)",
    "(int)get_group_id(1)",
    "width",
    "offset",
};

typedef enum {
    ADD,
    SUBTRACT,
    MULTIPLY,
    XOR,
    AND,
    OR,
    LESS,
    DIVIDE,
    REMAINDER,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    MINIMUM,
    MAXIMUM,
    CHOICE,
    NUMBER,
    VARIABLE,
} Operator;

static const char *const operator_texts[] = {"+", "-", "*",  "^",  "&",   "|",  "<",
                                             "/", "%", "<<", ">>", "min", "max"};

typedef struct Expression {
    Operator kind;
    int value; // the number, or which variable
    const struct Expression *left, *right, *condition;
} Expression;

typedef struct {
    GRand *random;
    GPtrArray *nodes; // owns every expression
} Generator;

static inline int below(Generator *generator, int limit)
{
    return g_rand_int_range(generator->random, 0, limit);
}

#define PICK(generator, array) (array)[below(generator, G_N_ELEMENTS(array))]

static inline const Expression *keep(Generator *generator, Expression expression)
{
    Expression *node = g_memdup2(&expression, sizeof expression);
    g_ptr_array_add(generator->nodes, node);
    return node;
}

static inline const Expression *leaf(Generator *generator, Operator kind, int value)
{
    return keep(generator, (Expression){.kind = kind, .value = value});
}

static inline const Expression *random_number(Generator *generator)
{
    static const int numbers[] = {1, 2, 2, 3, 4, 5, 7, 8, 15, 16, 17, 31, 32, 33, 64, 100, 512};
    return leaf(generator, NUMBER, PICK(generator, numbers));
}

static inline const Expression *random_expression(Generator *generator, int depth);

static inline const Expression *random_condition(Generator *generator, int depth)
{
    const Expression *left = random_expression(generator, depth);
    return keep(generator, (Expression){LESS, .left = left, .right = random_number(generator)});
}

// Half the leaves are ids in dimension 0, so that most expressions differ between lanes.
static inline const Expression *random_expression(Generator *generator, int depth)
{
    if (depth == 0)
        return leaf(generator, VARIABLE,
                    below(generator, below(generator, 3) ? VARIABLE_COUNT : LOCAL_X + 1));
    Expression node = {.kind = below(generator, 4) ? below(generator, CHOICE + 1) : ADD};
    node.left = random_expression(generator, depth - 1);
    if (node.kind == SHIFT_LEFT || node.kind == SHIFT_RIGHT)
        node.right = leaf(generator, NUMBER, 1 + below(generator, 5));
    else if (below(generator, 2))
        node.right = random_number(generator);
    else
        node.right = random_expression(generator, below(generator, depth));
    if (node.kind == CHOICE)
        node.condition = random_condition(generator, 1);
    return keep(generator, node);
}

static inline char *expression_text(const Expression *node)
{
    if (node->kind == NUMBER)
        return g_strdup_printf("%d", node->value);
    if (node->kind == VARIABLE)
        return g_strdup(variable_texts[node->value]);
    g_autofree char *left = expression_text(node->left);
    g_autofree char *right = expression_text(node->right);
    if (node->kind == CHOICE) {
        g_autofree char *condition = expression_text(node->condition);
        return g_strdup_printf("(%s ? %s : %s)", condition, left, right);
    }
    if (node->kind == MINIMUM || node->kind == MAXIMUM)
        return g_strdup_printf("%s(%s, %s)", operator_texts[node->kind], left, right);
    return g_strdup_printf("(%s %s %s)", left, operator_texts[node->kind], right);
}

static inline int64_t apply(Operator kind, int64_t a, int64_t b)
{
    // clang-format off
    switch (kind) {
    case ADD:         return a + b;
    case SUBTRACT:    return a - b;
    case MULTIPLY:    return a * b;
    case XOR:         return a ^ b;
    case AND:         return a & b;
    case OR:          return a | b;
    case LESS:        return a < b;
    case DIVIDE:      return a / b;
    case REMAINDER:   return a % b;
    case SHIFT_LEFT:  return a * (1 << b);
    case SHIFT_RIGHT: return a >> b;
    case MINIMUM:     return MIN(a, b);
    default:          return MAX(a, b);
    }
    // clang-format on
}

// Clears `is_defined` on a division by zero, and on a value that an int does not hold.
static inline int64_t evaluate(const Expression *node, const int *variables, bool *is_defined)
{
    if (node->kind == NUMBER)
        return node->value;
    if (node->kind == VARIABLE)
        return variables[node->value];
    int64_t a = evaluate(node->left, variables, is_defined);
    int64_t b = evaluate(node->right, variables, is_defined);
    if (node->kind == CHOICE)
        return evaluate(node->condition, variables, is_defined) ? a : b;
    bool divides_by_zero = (node->kind == DIVIDE || node->kind == REMAINDER) && b == 0;
    int64_t result = divides_by_zero ? 0 : apply(node->kind, a, b);
    *is_defined &= !divides_by_zero && llabs(result) <= INT32_MAX;
    return *is_defined ? result : 0;
}
