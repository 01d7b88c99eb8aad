// The one list of output formats.
#include "cllint/output.h"

#include <string.h>

static const Format *const formats[] = {&text_format, &json_format, NULL};

const Format *format_find(const char *name)
{
    for (const Format *const *format = formats; *format; format++)
        if (strcmp((*format)->name, name) == 0)
            return *format;
    return NULL;
}
