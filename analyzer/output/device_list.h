// The answer to --list-devices.
#pragma once

#include <glib.h>

void append_device_list(GString *out);
