// Sets of bytes, and how many aligned units of a size they touch.
#pragma once

#include "cllint/device.h"

enum { WIDEST_WORD = 16 }; // in bytes, that one lane moves in one instruction

typedef struct {
    int64_t begin, end;
} Extent;

// The bytes that the lanes from `first` to `end` ask for: sorted, and joined where they touch.
size_t request_extents(const Request *request, unsigned first, unsigned end,
                       Extent extents[MAX_LANES]);

// Sorts and joins; returns the new count.
size_t join_extents(Extent *extents, size_t count);

// `unit` is a power of two; with 1 this counts bytes.
int64_t units_touched(const Extent *extents, size_t count, unsigned unit);

// Distinct bytes.
int64_t bytes_asked_for(const Request *request, unsigned lanes);

// The same work as `request`, on `bytes` that lie side by side from address 0.
Request packed_request(const Request *request, int64_t bytes);

// The widest word, up to `widest` bytes, into which a lane's bytes divide.
unsigned word_size(const Request *request, unsigned widest);

static inline bool is_active(const Request *request, unsigned lane)
{
    return request->active >> lane & 1;
}
