#include "source/launch_values.h"

#include "cllint/error.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    DIMENSIONS = 3,
    MAX_GROUP_ITEMS = 8192, // what CPU drivers allow; GPUs stop at 1024
};

static bool read_sizes(uint64_t sizes[DIMENSIONS], const char *name, const char *text,
                       GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    unsigned count = g_strv_length(parts);
    bool is_valid = count >= 1 && count <= DIMENSIONS;
    for (unsigned i = 0; i < DIMENSIONS; i++) {
        guint64 size = 1;
        if (is_valid && i < count)
            is_valid =
                g_ascii_string_to_unsigned(g_strstrip(parts[i]), 10, 1, G_MAXUINT32, &size, NULL);
        sizes[i] = size;
    }
    return is_valid ||
           fail_with(error, "%s takes one to three sizes from 1 to %u, as in 16,16, not '%s'", name,
                     G_MAXUINT32, text);
}

bool read_local_size(LaunchSettings *launch, const char *name, const char *text, GError **error)
{
    uint64_t sizes[DIMENSIONS];
    if (!read_sizes(sizes, name, text, error))
        return false;
    if ((double)sizes[0] * (double)sizes[1] * (double)sizes[2] > MAX_GROUP_ITEMS)
        return fail_with(error, "%s allows at most %d work-items in a group, and '%s' has more",
                         name, MAX_GROUP_ITEMS, text);
    for (unsigned i = 0; i < DIMENSIONS; i++)
        launch->local_size[i] = (unsigned)sizes[i];
    return true;
}

bool read_global_size(LaunchSettings *launch, const char *name, const char *text, GError **error)
{
    return read_sizes(launch->global_size, name, text, error);
}

static bool is_integer(const char *text)
{
    if (!g_regex_match_simple("^[-+]?(0x[0-9a-f]+|0[0-7]*|[1-9][0-9]*)(ul?|lu?)?\\z", text,
                              G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return false;
    errno = 0;
    if (*text == '-')
        g_ascii_strtoll(text, NULL, 0);
    else
        g_ascii_strtoull(text, NULL, 0);
    return errno == 0;
}

static bool is_real(const char *text)
{
    return g_regex_match_simple("^[-+]?(\\d+\\.\\d*|\\.\\d+|\\d+(?=e))(e[-+]?\\d+)?f?\\z", text,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
           isfinite(g_ascii_strtod(text, NULL));
}

bool read_assumed_value(LaunchSettings *launch, const char *name, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    if (g_strv_length(parts) != 2 ||
        !g_regex_match_simple("^[A-Za-z_]\\w*\\z", g_strstrip(parts[0]), G_REGEX_RAW, 0))
        return fail_with(error, "%s takes NAME=VALUE, as in width=1024, not '%s'", name, text);
    const char *value = g_strstrip(parts[1]);
    if (!is_integer(value) && !is_real(value))
        return fail_with(error, "%s needs a 64-bit integer or a real number for '%s', not '%s'",
                         name, parts[0], value);
    g_hash_table_insert(launch->assumed, g_strdup(parts[0]), g_strdup(value));
    return true;
}
