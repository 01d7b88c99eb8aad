// Device models: what one request from a warp of work-items costs on a kind of hardware.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_LANES = 64 };

// The addresses that the lanes of one warp ask for in one instruction.
typedef struct {
    uint64_t active;            // a bit for each lane that takes part
    int64_t address[MAX_LANES]; // in bytes; buffers start on a boundary of every segment size
    unsigned size;              // bytes for each lane
} Request;

typedef struct {
    double transactions;
    double bytes_moved;
    double bytes_used;   // distinct bytes
    double bytes_needed; // what would move if the used bytes lay side by side
} Cost;

typedef struct Device Device;
struct Device {
    const char *name;
    const char *description;
    const char *const *macros; // that its compiler defines, as NAME=VALUE; ends in null
    const char *warp_name;     // what the vendor calls the work-items that run in step
    unsigned lanes;
    unsigned segment_bytes; // the least that one global transaction moves
    unsigned banks;         // of local memory, 4 bytes wide; 0 if it has none or they are unknown
    unsigned constant_arguments;
    unsigned constant_bytes;
};

extern const Device all_devices[];
extern const size_t device_count;
const Device *device_default(void);
const Device *device_find(const char *name); // null if there is none

Cost device_global_cost(const Device *device, const Request *request);

// The cost of `request` when the `peers` bring their own bytes from the segments that it moves.
Cost device_shared_cost(const Device *device, const Request *request, const Request *peers,
                        size_t peer_count);
