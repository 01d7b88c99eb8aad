// A set of the work-items of one group, and a value for each of them.
#pragma once

#include "ir/launch.h"

#include <stdbool.h>
#include <stdint.h>

enum { ADDRESS_BITS = 60 };

typedef struct {
    uint64_t words[MAX_GROUP_SIZE / 64];
} LaneSet;

typedef struct {
    int64_t *lanes; // allocated when first needed
    int64_t scalar;
    bool differs; // the lanes hold the value, and not the scalar
} Register;

// For a function that spends its time in loops over all lanes. Before AVX2, x86 cannot compare
// 64-bit numbers in a vector.
#ifdef __x86_64__
#define VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORIZED
#endif

// It is two loops, so `break` does not leave it.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared
#define FOR_EACH_LANE(lane, set)                              \
    for (size_t word = 0; word < MAX_GROUP_SIZE / 64; word++) \
        for (uint64_t rest = (set)->words[word], lane = 0;    \
             rest && (lane = word * 64 + (size_t)__builtin_ctzll(rest), true); rest &= rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

// MAX_GROUP_SIZE if the set is empty.
static inline unsigned lanes_first(const LaneSet *set)
{
    FOR_EACH_LANE (lane, set)
        return (unsigned)lane;
    return MAX_GROUP_SIZE;
}

static inline bool lanes_any(const LaneSet *set)
{
    return lanes_first(set) < MAX_GROUP_SIZE;
}

static inline bool lanes_have(const LaneSet *set, unsigned lane)
{
    return set->words[lane / 64] >> lane % 64 & 1;
}

static inline void lanes_add(LaneSet *set, unsigned lane)
{
    set->words[lane / 64] |= 1ULL << lane % 64;
}

static inline int64_t register_at(const Register *value, unsigned lane)
{
    return value->differs ? value->lanes[lane] : value->scalar;
}
