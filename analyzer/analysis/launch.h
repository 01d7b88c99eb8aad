// What is known about how a kernel is launched.
#pragma once

#include "analysis/code.h"
#include "frontend/frontend.h"

typedef struct {
    const Settings *settings;
    const char *kernel;
    const Device *device;
    uint64_t global_size[3]; // zeros unless stated
    bool is_stated;          // the local size, by the kernel or by the user
    unsigned local_size[3];
    bool has_guessed_sizes; // of arrays
    unsigned hint[3];       // from work_group_size_hint; zeros if there is none
} Launch;

Launch stated_launch(const KernelSource *source, const Settings *settings);

// The dimension in which neighbouring lanes differ.
unsigned lane_dimension(const Launch *launch, const Code *code);

// A bit for each dimension that is known to differ within a warp.
unsigned dimensions_in_warp(const Launch *launch, const Code *code);
