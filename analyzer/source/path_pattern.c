#include "source/path_pattern.h"

#include <fnmatch.h>
#include <glib.h>
#include <stdbool.h>
#include <string.h>

const char *path_below(const char *folder, const char *path)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static PathMatch match_names(const char *pattern, const char *path)
{
    g_auto(GStrv) parts = g_strsplit(pattern, "/", -1);
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    unsigned count = g_strv_length(names);
    // reached[i]: the parts so far match the first i names.
    bool *reached = g_new0(bool, count + 1);
    reached[0] = true;
    for (char **part = parts; *part; part++) {
        if (strcmp(*part, "**") == 0) {
            for (unsigned i = 1; i <= count; i++)
                reached[i] |= reached[i - 1];
        } else if (**part && strcmp(*part, ".") != 0) {
            for (unsigned i = count; i > 0; i--)
                reached[i] = reached[i - 1] && fnmatch(*part, names[i - 1], 0) == 0;
            reached[0] = false;
        }
    }
    PathMatch match = memchr(reached, true, count) ? MATCH_FOLDER_ABOVE : MATCH_NONE;
    if (reached[count])
        match = MATCH_PATH;
    g_free(reached);
    return match;
}

PathMatch match_path(const char *pattern, const char *folder, const char *path)
{
    const char *slash = strchr(pattern, '/');
    bool is_anchored = slash && slash[1];
    const char *rest = pattern;
    while (g_str_has_prefix(rest, "../"))
        rest += strlen("../");
    g_autofree char *steps_up = g_strndup(pattern, (size_t)(rest - pattern));
    g_autofree char *start = g_canonicalize_filename(steps_up, folder);

    const char *below = path_below(start, path);
    if (is_anchored)
        return below ? match_names(rest, below) : MATCH_NONE;
    g_autofree char *anywhere = g_strconcat("**/", rest, NULL);
    return match_names(anywhere, below ? below : strrchr(path, '/') + 1);
}
