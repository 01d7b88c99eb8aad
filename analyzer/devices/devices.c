// The one table of device models.
#include "cllint/device.h"

#include <glib.h>
#include <string.h>

const Device all_devices[] = {
    {.name = "nvidia",
     .description = "current NVIDIA GPUs (compute capability 6.0 and later)",
     .macros = (const char *const[]){"__NV_CL_C_VERSION=120", NULL},
     .banks = 32,
     .warp_name = "warp",
     .lanes = 32,
     .segment_bytes = 32,
     .constant_arguments = 8,
     .constant_bytes = 64 * 1024},
};

const Device *device_default(void)
{
    return &all_devices[0];
}

const size_t device_count = G_N_ELEMENTS(all_devices);

const Device *device_find(const char *name)
{
    for (size_t i = 0; i < device_count; i++)
        if (strcmp(all_devices[i].name, name) == 0)
            return &all_devices[i];
    return NULL;
}
