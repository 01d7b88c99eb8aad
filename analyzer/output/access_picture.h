// Draws one request in plain text: a row for each segment of global memory, or each bank of local
// memory, with the lanes that touch it. Rows that look alike are folded.
#pragma once

#include "cllint/model.h"

#include <glib.h>

// Lines of at most 100 columns; none if the device's segments or banks are unknown.
void append_access_picture(GString *out, const Device *device, AddressSpace space,
                           const Request *request);
