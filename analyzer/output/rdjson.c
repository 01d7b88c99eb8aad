// Reviewdog's diagnostic format. Its columns count bytes, as ours do.
#include "output/formats.h"
#include "output/json_values.h"

#include <string.h>

static void set_range(json_t *object, Range range)
{
    json_object_set_new(object, "range",
                        json_pack("{s{sisi}s{sisi}}", "start", "line", range.line, "column",
                                  range.column, "end", "line", range.end_line, "column",
                                  range.end_column));
}

static void set_location(json_t *object, Range range)
{
    g_autofree char *path = repository_path(range.path);
    json_t *location = add_member(object, "location");
    set_string(location, "path", path);
    if (range.line > 0)
        set_range(location, range);
}

// A suggestion has no path of its own and no way to say that it needs the host's consent.
static bool can_suggest(const Finding *finding)
{
    if (!finding->fix || !finding->fix->is_safe)
        return false;
    for (size_t i = 0; i < finding->fix->edit_count; i++)
        if (strcmp(finding->fix->edits[i].range.path, finding->range.path) != 0)
            return false;
    return true;
}

static void add_diagnostic(json_t *document, const Finding *finding)
{
    static const char *const severities[] = {
        [SEVERITY_NOTE] = "INFO", [SEVERITY_WARNING] = "WARNING", [SEVERITY_ERROR] = "ERROR"};
    json_t *diagnostic = add_object(json_object_get(document, "diagnostics"));
    set_string(diagnostic, "message", finding->message);
    set_location(diagnostic, finding->range);
    set_string(diagnostic, "severity", severities[finding->severity]);
    set_string(add_member(diagnostic, "code"), "value", finding->rule);

    json_t *suggestions = add_list(diagnostic, "suggestions");
    size_t edit_count = can_suggest(finding) ? finding->fix->edit_count : 0;
    for (size_t i = 0; i < edit_count; i++) {
        json_t *suggestion = add_object(suggestions);
        set_range(suggestion, finding->fix->edits[i].range);
        set_string(suggestion, "text", finding->fix->edits[i].text);
    }
    json_t *related = add_list(diagnostic, "related_locations");
    for (size_t i = 0; i < finding->note_count; i++) {
        json_t *note = add_object(related);
        set_string(note, "message", finding->notes[i].message);
        set_location(note, finding->notes[i].range);
    }
}

static void begin(Output *output)
{
    output->state = json_pack("{s{ss}s[]}", "source", "name", "cllint", "diagnostics");
}

static void add_file(Output *output, const char *description G_GNUC_UNUSED, const Finding *findings,
                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_diagnostic(output->state, &findings[i]);
}

static void add_failure(Output *output, const char *path, const char *message)
{
    add_diagnostic(output->state, &(Finding){.rule = "not-linted",
                                             .severity = SEVERITY_ERROR,
                                             .message = message,
                                             .range.path = path});
}

static void end(Output *output)
{
    finish_json(output->text, g_steal_pointer(&output->state));
}

const Format rdjson_format = {.name = "rdjson",
                              .begin = begin,
                              .describe_file = describe_nothing,
                              .add_file = add_file,
                              .add_failure = add_failure,
                              .end = end};
