// Tells which of the kernels of one name a host program means.
#pragma once

#include "cllint/host.h"
#include "host/code.h"

// `places` has the Range of each kernel of that name; a line of 0 stands for anywhere in its file.
// Returns an index, or -1 if none of them is certain.
int match_kernel(const HostKernel *kernel, const HostUnit *program, const GArray *places);
