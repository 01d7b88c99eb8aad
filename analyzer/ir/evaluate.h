// What each computable op gives, for constant folding and for the simulation. Every op is total:
// division by zero gives zero.
#pragma once

#include "ir/code.h"

#include <string.h>

// Stands for a value that is not known. No index and no likely float has these bits.
#define UNKNOWN_NUMBER (INT64_MIN + 0x5EED)

// The `number` of OP_MATH for a function of the language or for "+", "-", "*" or "/"; -1 if none.
int math_function(const char *name);
const char *math_name(int64_t function);
double math_apply(int64_t function, double a, double b);

static inline double as_real(int64_t bits)
{
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

static inline int64_t real_bits(double real)
{
    int64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static inline int64_t sign_extended(uint64_t value, unsigned bits)
{
    return (int64_t)(value << (-bits & 63)) >> (-bits & 63);
}

static inline uint64_t zero_extended(int64_t value, unsigned bits)
{
    return (uint64_t)value << (-bits & 63) >> (-bits & 63);
}

__attribute__((always_inline)) static inline uint64_t evaluate_known(Opcode opcode, const Op *op,
                                                                     int64_t a, int64_t b)
{
    uint64_t x = (uint64_t)a;
    uint64_t y = (uint64_t)b;
    unsigned bits = op->bits;
    switch (opcode) {
    case OP_ADD:
        return x + y;
    case OP_SUB:
        return x - y;
    case OP_MUL:
        return x * y;
    case OP_SDIV:
        return b == 0 ? 0 : b == -1 ? -x : (uint64_t)(a / b);
    case OP_UDIV:
        return b == 0 ? 0 : zero_extended(a, bits) / zero_extended(b, bits);
    case OP_SREM:
        return b == 0 || b == -1 ? 0 : (uint64_t)(a % b);
    case OP_UREM:
        return b == 0 ? 0 : zero_extended(a, bits) % zero_extended(b, bits);
    case OP_SHL:
        return x << (y & 63);
    case OP_LSHR:
        return zero_extended(a, bits) >> (y & 63);
    case OP_ASHR:
        return (uint64_t)(a >> (y & 63));
    case OP_AND:
        return x & y;
    case OP_OR:
        return x | y;
    case OP_XOR:
        return x ^ y;
    case OP_SMIN:
        return a < b ? x : y;
    case OP_SMAX:
        return a > b ? x : y;
    case OP_UMIN: // sign extension keeps the unsigned order
        return x < y ? x : y;
    case OP_UMAX:
        return x > y ? x : y;
    case OP_EQ:
        return a == b;
    case OP_NE:
        return a != b;
    case OP_SLT:
        return a < b;
    case OP_SLE:
        return a <= b;
    case OP_ULT:
        return x < y;
    case OP_ULE:
        return x <= y;
    case OP_ZEXT:
        return zero_extended(a, (unsigned)op->number);
    case OP_CLZ:
        return a == 0 ? bits : (unsigned)__builtin_clzll(zero_extended(a, bits)) - (64 - bits);
    case OP_POPCOUNT:
        return (unsigned)__builtin_popcountll(zero_extended(a, bits));
    case OP_TO_FLOAT:
        return (uint64_t)real_bits((double)a);
    case OP_TO_INTEGER:
        return as_real(a) > -9e18 && as_real(a) < 9e18 ? (uint64_t)(int64_t)as_real(a) : 0;
    case OP_FLT:
        return as_real(a) < as_real(b);
    case OP_FLE:
        return as_real(a) <= as_real(b);
    case OP_FEQ:
        return as_real(a) == as_real(b);
    case OP_MATH:
        return (uint64_t)real_bits(math_apply(op->number, as_real(a), as_real(b)));
    default:
        return x;
    }
}

// `opcode` is that of `op`. It is a parameter so that a caller's loop can fix it.
__attribute__((always_inline)) static inline int64_t evaluate(Opcode opcode, const Op *op,
                                                              int64_t a, int64_t b, int64_t c)
{
    if (opcode == OP_SELECT)
        return a != UNKNOWN_NUMBER ? (a ? b : c) : b == c ? b : UNKNOWN_NUMBER;
    if (opcode == OP_AND && (a == 0 || b == 0))
        return 0;
    if (opcode == OP_OR && (a == -1 || b == -1))
        return -1;
    // Without a branch, so that a loop over lanes can use vectors.
    int64_t known = sign_extended(evaluate_known(opcode, op, a, b), op->bits);
    return (a == UNKNOWN_NUMBER) | (b == UNKNOWN_NUMBER) ? UNKNOWN_NUMBER : known;
}
