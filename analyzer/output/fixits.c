#include "output/fixits.h"

void append_fixits(GString *out, const Finding *finding)
{
    const Fix *fix = finding->fix;
    for (size_t i = 0; fix && fix->is_safe && i < fix->edit_count; i++) {
        Range range = fix->edits[i].range;
        g_autofree char *path = g_strescape(range.path, NULL);
        g_autofree char *text = g_strescape(fix->edits[i].text, NULL);
        g_string_append_printf(out, "fix-it:\"%s\":{%u:%u-%u:%u}:\"%s\"\n", path, range.line,
                               range.column, range.end_line, range.end_column, text);
    }
}
