// Workflow commands, which GitHub Actions turns into annotations on a pull request.
#include "output/formats.h"
#include "output/terminal.h"

#include <string.h>

static const char reserved_in_text[] = "%\r\n";
static const char reserved_in_property[] = "%\r\n:,";

static void append_escaped(GString *out, const char *text, const char *reserved)
{
    while (*text) {
        if (strchr(reserved, *text))
            g_string_append_printf(out, "%%%02X", (unsigned)*text++);
        else
            append_character(out, &text);
    }
}

static void append_command(GString *out, const char *level, const char *path)
{
    g_autofree char *relative = repository_path(path);
    g_string_append_printf(out, "::%s file=", level);
    append_escaped(out, relative, reserved_in_property);
}

static void append_title_and_text(GString *out, const char *title, const char *text)
{
    g_string_append_printf(out, ",title=cllint (%s)::", title);
    append_escaped(out, text, reserved_in_text);
    g_string_append_c(out, '\n');
}

static void append_finding(GString *out, const Finding *finding)
{
    static const char *const levels[] = {
        [SEVERITY_NOTE] = "notice", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    Range range = finding->range;
    append_command(out, levels[finding->severity], range.path);
    g_string_append_printf(out, ",line=%u,endLine=%u", range.line, MAX(range.line, range.end_line));
    // GitHub refuses columns on a range of several lines.
    if (range.end_line == range.line)
        g_string_append_printf(out, ",col=%u,endColumn=%u",
                               character_column(finding->source_line, range.column),
                               character_column(finding->source_line, range.end_column));
    g_autofree char *message = message_with_notes(finding);
    append_title_and_text(out, finding->rule, message);
}

static void add_file(Output *output, const char *description G_GNUC_UNUSED, const Finding *findings,
                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        append_finding(output->text, &findings[i]);
}

static void add_failure(Output *output, const char *path, const char *message)
{
    append_command(output->text, "error", path);
    append_title_and_text(output->text, "not linted", message);
}

const Format github_format = {.name = "github",
                              .describe_file = describe_nothing,
                              .add_file = add_file,
                              .add_failure = add_failure};
