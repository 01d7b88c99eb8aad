#include "output/device_list.h"

#include "cllint/device.h"

#include <string.h>

void append_device_list(GString *out)
{
    size_t width = 0;
    for (size_t i = 0; i < device_count; i++)
        width = MAX(width, strlen(all_devices[i].name));
    for (size_t i = 0; i < device_count; i++) {
        const Device *device = &all_devices[i];
        g_string_append_printf(out, "%-*s  %s%s\n", (int)width, device->name, device->description,
                               device == device_default() ? "; the default" : "");
    }
}
