// How long a launch of a kernel takes, what holds it up, and what each piece of advice would save.
// docs/profile.md gives the model.
#pragma once

#include "cllint/range.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The parts of a device that work side by side, so that the busiest decides the time.
typedef enum {
    UNIT_DRAM,
    UNIT_SECOND_CACHE,
    UNIT_FIRST_CACHE, // with local memory, which shares its banks
    UNIT_TEXTURE,
    UNIT_LATENCY, // warps that wait for their own last result
    UNIT_ISSUE,
    UNIT_DOUBLE,
    UNIT_SPECIAL, // reciprocals, roots, conversions and the like
    UNIT_ATOMICS,
    UNIT_DISPATCH,
    UNIT_COUNT,
} DeviceUnit;

// The microseconds for which a launch keeps each unit busy.
typedef struct {
    double busy[UNIT_COUNT];
} Demand;

typedef enum {
    ADVICE_COALESCE,
    ADVICE_ALIGN,
    ADVICE_PAD,
    ADVICE_WIDEN,
    ADVICE_STAGE,
    ADVICE_KEEP_PRIVATE, // a repeated, a reloaded or an unshared value
    ADVICE_COUNT,
} Advice;

typedef struct {
    Range range;        // of something on the line
    const char *text;   // of the whole line; null if it is in no file
    double share;       // of the kernel's time
    Demand from_double; // what single precision would save on this line
} ProfileLine;

typedef enum {
    OCCUPANCY_FULL,
    OCCUPANCY_LOCAL_MEMORY,
    OCCUPANCY_PRIVATE_ARRAYS,
    OCCUPANCY_GROUP_SIZE,
    OCCUPANCY_FEW_WORK_ITEMS,
} OccupancyLimit;

typedef struct {
    OccupancyLimit limit;
    double share;    // of the work-items that the device can hold
    uint64_t amount; // the bytes or the work-items that set the limit
    Demand saving;   // without the limit
} Occupancy;

// With more than this share of its work-items, a device hides most waiting.
#define LOW_OCCUPANCY 0.5

typedef struct {
    bool has_time; // else the device has no timings, and only the shares mean something
    double microseconds;
    const char *bound; // as in JSON
    uint64_t global_size[3];
    bool global_size_is_assumed;
    bool has_assumed_trips;   // nothing states the length of some loop
    const ProfileLine *lines; // the largest share first
    size_t line_count;
    Occupancy occupancy;
    Demand demand;
    Demand all_savings; // with all advice taken
    double overhead;    // the microseconds of an empty launch
} Estimate;

void add_demand(Demand *sum, const Demand *demand, double weight);

// The microseconds that a demand takes, without the overhead.
double demand_time(const Demand *demand);

// The estimated time over that with `saving`.
double gain_alone(const Estimate *estimate, const Demand *saving);

// Whether that gain is more than the estimate's own error.
bool is_worthwhile(const Estimate *estimate, const Demand *saving);

// The same, once all other advice is taken.
double gain_with_others(const Estimate *estimate, const Demand *saving);
