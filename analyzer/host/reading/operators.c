// The built-in operators, in terms of the few operations that the tracer computes.
#include "host/reading/reader.h"

HostNode negation(Reader *reader, HostNode value)
{
    return NODE(reader, HOST_ARITHMETIC, OPERATION_EQUAL, value, LEAF(HOST_NUMBER, 0));
}

static HostNode read_unary(Reader *reader, CXCursor expression, HostNode operand)
{
    HostNode one = LEAF(HOST_NUMBER, 1);
    switch (clang_getCursorUnaryOperatorKind(expression)) {
    case CXUnaryOperator_PostInc:
        return NODE(reader, HOST_POST_UPDATE, OPERATION_ADD, operand, one);
    case CXUnaryOperator_PostDec:
        return NODE(reader, HOST_POST_UPDATE, OPERATION_SUBTRACT, operand, one);
    case CXUnaryOperator_PreInc:
        return NODE(reader, HOST_UPDATE, OPERATION_ADD, operand, one);
    case CXUnaryOperator_PreDec:
        return NODE(reader, HOST_UPDATE, OPERATION_SUBTRACT, operand, one);
    case CXUnaryOperator_AddrOf:
        return operand.kind == HOST_FIRST_ELEMENT || operand.kind == HOST_FUNCTION
                   ? operand
                   : NODE(reader, HOST_ADDRESS, 0, operand);
    case CXUnaryOperator_Deref:
        return NODE(reader, HOST_TARGET, 0, operand);
    case CXUnaryOperator_Minus:
        return NODE(reader, HOST_ARITHMETIC, OPERATION_SUBTRACT, LEAF(HOST_NUMBER, 0), operand);
    case CXUnaryOperator_Not:
        return NODE(reader, HOST_ARITHMETIC, OPERATION_XOR, operand, LEAF(HOST_NUMBER, -1));
    case CXUnaryOperator_LNot:
        return negation(reader, operand);
    default:
        return operand;
    }
}

static const struct {
    enum CXBinaryOperatorKind plain, assigning, negated;
} operators[] = {
    [OPERATION_ADD] = {CXBinaryOperator_Add, CXBinaryOperator_AddAssign},
    [OPERATION_SUBTRACT] = {CXBinaryOperator_Sub, CXBinaryOperator_SubAssign},
    [OPERATION_MULTIPLY] = {CXBinaryOperator_Mul, CXBinaryOperator_MulAssign},
    [OPERATION_DIVIDE] = {CXBinaryOperator_Div, CXBinaryOperator_DivAssign},
    [OPERATION_REMAINDER] = {CXBinaryOperator_Rem, CXBinaryOperator_RemAssign},
    [OPERATION_SHIFT_LEFT] = {CXBinaryOperator_Shl, CXBinaryOperator_ShlAssign},
    [OPERATION_SHIFT_RIGHT] = {CXBinaryOperator_Shr, CXBinaryOperator_ShrAssign},
    [OPERATION_AND] = {CXBinaryOperator_And, CXBinaryOperator_AndAssign},
    [OPERATION_OR] = {CXBinaryOperator_Or, CXBinaryOperator_OrAssign},
    [OPERATION_XOR] = {CXBinaryOperator_Xor, CXBinaryOperator_XorAssign},
    [OPERATION_EQUAL] = {.plain = CXBinaryOperator_EQ, .negated = CXBinaryOperator_NE},
    [OPERATION_LESS] = {.plain = CXBinaryOperator_LT, .negated = CXBinaryOperator_GE},
    [OPERATION_GREATER] = {.plain = CXBinaryOperator_GT, .negated = CXBinaryOperator_LE},
};

static HostNode read_binary(Reader *reader, CXCursor expression, HostNode left, HostNode right)
{
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
    for (int64_t i = 0; kind && i < (int64_t)G_N_ELEMENTS(operators); i++) {
        if (kind == operators[i].plain)
            return NODE(reader, HOST_ARITHMETIC, i, left, right);
        if (kind == operators[i].assigning)
            return NODE(reader, HOST_UPDATE, i, left, right);
        if (kind == operators[i].negated)
            return negation(reader, NODE(reader, HOST_ARITHMETIC, i, left, right));
    }
    HostNode truth = negation(reader, negation(reader, right));
    switch (kind) {
    case CXBinaryOperator_Assign:
        return NODE(reader, HOST_ASSIGN, 0, left, right);
    case CXBinaryOperator_LAnd:
        return NODE(reader, HOST_IF, 0, left, truth, LEAF(HOST_NUMBER, 0));
    case CXBinaryOperator_LOr:
        return NODE(reader, HOST_IF, 0, left, LEAF(HOST_NUMBER, 1), truth);
    case CXBinaryOperator_Comma:
        return NODE(reader, HOST_BLOCK, 0, left, right);
    default:
        return NODE(reader, HOST_UNKNOWN, 0, left, right);
    }
}

HostNode read_operator(Reader *reader, CXCursor expression, HostNode node)
{
    if (expression.kind == CXCursor_UnaryOperator && node.part_count == 1)
        return read_unary(reader, expression, node.parts[0]);
    if (expression.kind == CXCursor_ConditionalOperator && node.part_count == 3)
        node.kind = HOST_IF;
    else if (expression.kind == CXCursor_ArraySubscriptExpr && node.part_count == 2)
        return NODE(reader, HOST_TARGET, 0,
                    NODE(reader, HOST_ARITHMETIC, OPERATION_ADD, node.parts[0], node.parts[1]));
    else if (node.part_count == 2)
        return read_binary(reader, expression, node.parts[0], node.parts[1]);
    return node;
}
