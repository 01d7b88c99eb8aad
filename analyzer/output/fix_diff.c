#include "output/fix_diff.h"

#include "output/json_values.h"

#include <string.h>

static int compare_edits(const void *a, const void *b)
{
    return range_compare(((const Edit *)a)->range, ((const Edit *)b)->range);
}

static bool share_line(const Edit *a, const Edit *b)
{
    return a->range.line == b->range.line && strcmp(a->range.path, b->range.path) == 0;
}

// The edits are in order, and all start on `line`.
static char *edited_line(const char *line, const Edit *edits, size_t count)
{
    GString *text = g_string_new(line);
    for (size_t i = count; i-- > 0;) {
        Range range = edits[i].range;
        size_t start = MIN(range.column - 1, text->len);
        size_t end = range.end_line > range.line ? text->len : MIN(range.end_column - 1, text->len);
        g_string_erase(text, (gssize)start, (gssize)(MAX(start, end) - start));
        g_string_insert(text, (gssize)start, edits[i].text);
    }
    return g_string_free(text, false);
}

json_t *fix_diff(const Fix *fix)
{
    g_autoptr(GArray) sorted = g_array_new(false, false, sizeof(Edit));
    g_array_append_vals(sorted, fix->edits, (unsigned)fix->edit_count);
    g_array_sort(sorted, compare_edits);
    const Edit *edits = (const Edit *)sorted->data;

    json_t *lines = json_array();
    for (size_t first = 0, next = 0; first < sorted->len; first = next) {
        while (next < sorted->len && share_line(&edits[first], &edits[next]))
            next++;
        const Edit *edit = &edits[first];
        if (!edit->source_line)
            continue;
        g_autofree char *after = edited_line(edit->source_line, edit, next - first);
        json_t *line = add_object(lines);
        set_string(line, "path", edit->range.path);
        set_integer(line, "line", edit->range.line);
        set_string(line, "before", edit->source_line);
        set_string(line, "after", after);
    }
    return lines;
}
