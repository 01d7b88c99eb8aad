// GitLab's Code Quality report: one JSON array of findings.
#include "output/formats.h"
#include "output/json_values.h"

static void add_issue(json_t *issues, const Finding *finding)
{
    static const char *const severities[] = {
        [SEVERITY_NOTE] = "info", [SEVERITY_WARNING] = "minor", [SEVERITY_ERROR] = "critical"};
    g_autofree char *path = repository_path(finding->range.path);
    json_t *issue = add_object(issues);
    set_string(issue, "description", finding->message);
    set_string(issue, "check_name", finding->rule);
    set_string(issue, "fingerprint", finding->fingerprint);
    set_string(issue, "severity", severities[finding->severity]);
    json_t *location = add_member(issue, "location");
    set_string(location, "path", path);
    set_integer(add_member(location, "lines"), "begin", MAX(finding->range.line, 1));
}

static void begin(Output *output)
{
    output->state = json_array();
}

static void add_file(Output *output, const char *description G_GNUC_UNUSED, const Finding *findings,
                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_issue(output->state, &findings[i]);
}

// An empty report would read as a clean one.
static void add_failure(Output *output, const char *path, const char *message)
{
    g_autofree char *fingerprint = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1);
    add_issue(output->state, &(Finding){.rule = "not-linted",
                                        .severity = SEVERITY_ERROR,
                                        .message = message,
                                        .range.path = path,
                                        .fingerprint = fingerprint});
}

static void end(Output *output)
{
    finish_json(output->text, g_steal_pointer(&output->state));
}

const Format gitlab_format = {.name = "gitlab",
                              .begin = begin,
                              .describe_file = describe_nothing,
                              .add_file = add_file,
                              .add_failure = add_failure,
                              .end = end};
