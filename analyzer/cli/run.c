#include "cli/run.h"

#include "cli/console.h"
#include "cli/repeats.h"
#include "cllint/lint.h"
#include "output/summary.h"
#include "source/files.h"

#include <string.h>

typedef struct {
    const Options *options;
    Output output;
    Summary *summary;
    Repeats *repeats;
} Run;

static const char *name_to_show(const Options *options, const char *path)
{
    if (strcmp(path, "-") != 0)
        return path;
    return options->stdin_filename ? options->stdin_filename : "<stdin>";
}

static void add_failure(Run *run, const char *path, const GError *error)
{
    print_failure(error);
    run->summary->failed_inputs++;
    if (run->options->format->add_failure)
        run->options->format->add_failure(&run->output, path, error->message);
}

static void add_report(Run *run, const Report *report)
{
    g_autofree Finding *findings = g_new(Finding, report->finding_count);
    size_t count = 0;
    for (size_t i = 0; i < report->finding_count; i++)
        if (is_new_finding(run->repeats, &report->findings[i]))
            findings[count++] = report->findings[i];
    summary_add(run->summary, &report->program, findings, count);
    run->options->format->add_file(&run->output, &report->program, findings, count);
}

static GPtrArray *find_files(Run *run)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    for (char **path = run->options->paths; *path; path++) {
        g_autoptr(GError) error = NULL;
        if (!find_sources(*path, found, &error))
            add_failure(run, *path, error);
    }
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < found->len; i++)
        if (is_new_file(run->repeats, found->pdata[i]))
            g_ptr_array_add(files, g_strdup(found->pdata[i]));
    return files;
}

// The only step that touches the compiler. It shares nothing with the run but its result.
static Report *make_report(const Options *options, const char *path, GError **error)
{
    g_autoptr(GString) text = read_source(path, error);
    if (!text)
        return NULL;
    return lint_text(name_to_show(options, path), text->str, text->len, options->settings);
}

// False if the output broke, after which there is no point in going on.
static bool lint_files(Run *run, const GPtrArray *files)
{
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        g_autoptr(GError) error = NULL;
        g_autoptr(Report) report = make_report(run->options, path, &error);
        if (report)
            add_report(run, report);
        else
            add_failure(run, name_to_show(run->options, path), error);
        if (!print_output(run->output.text))
            return false;
    }
    return true;
}

static ExitStatus exit_status(const Options *options, const Summary *summary)
{
    if (summary->failed_inputs > 0)
        return EXIT_TROUBLE;
    for (Severity severity = options->fail_on; severity <= SEVERITY_ERROR; severity++)
        if (summary->findings[severity] > 0 && !options->never_fail)
            return EXIT_FINDINGS;
    return EXIT_CLEAN;
}

ExitStatus lint_paths(const Options *options)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(Summary) summary = summary_new();
    g_autoptr(Repeats) repeats = repeats_new();
    Run run = {.options = options,
               .output = {.text = text,
                          .device = options->settings->device,
                          .color = options->color,
                          .show_arguments = options->show_arguments},
               .summary = summary,
               .repeats = repeats};

    if (options->format->begin)
        options->format->begin(&run.output);
    g_autoptr(GPtrArray) files = find_files(&run);
    bool is_written = lint_files(&run, files);
    if (options->format->end)
        options->format->end(&run.output);
    if (!is_written || !print_output(text))
        return EXIT_TROUBLE;

    append_summary(text, summary);
    print_status(text);
    return exit_status(options, summary);
}
