// What the programs in this folder share. Each has five buffers, whose flags are FLAGS(0) to
// FLAGS(4). The linter is given one flag for all, and a real run takes them from the environment.
#pragma once

#include <stdio.h>
#include <stdlib.h>

enum { ITEMS = 64, GROUP = 16, BYTES = ITEMS * sizeof(float), MAX_SOURCE = 4096 };

#ifndef FLAGS
#define FLAGS(buffer) flags_of(buffer)
static inline unsigned flags_of(int buffer)
{
    const char *digits = getenv("BUFFER_FLAGS");
    return digits ? (unsigned)(digits[buffer] - '0') : 1;
}
#endif

static inline const char *read_kernels(void)
{
    static char text[MAX_SOURCE];
    FILE *file = fopen("stages.cl", "r");
    if (!file || fread(text, 1, sizeof text - 1, file) == 0)
        exit(2);
    fclose(file);
    return text;
}
