// The list of --accesses: what each access of one kernel costs, and a picture of the wasteful ones.
#pragma once

#include "cllint/model.h"

#include <glib.h>

void append_access_table(GString *out, const Device *device, const Kernel *kernel);

// One access in words, with its picture if it is wasteful.
void append_access_details(GString *out, const Device *device, const Access *access);
