// The one table of device models.
#include "cllint/device.h"

static const Device devices[] = {
    {.name = "nvidia",
     .warp_name = "warp",
     .lanes = 32,
     .segment_bytes = 32,
     .constant_arguments = 8,
     .constant_bytes = 64 * 1024},
};

const Device *device_default(void)
{
    return &devices[0];
}
