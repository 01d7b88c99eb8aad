#include "cli/run.h"

#include "cli/answer.h"
#include "cli/console.h"
#include "cli/repeats.h"
#include "cli/task.h"
#include "cli/workers.h"
#include "output/settings_text.h"
#include "output/summary.h"
#include "quiet/fingerprint.h"
#include "source/files.h"
#include "source/search.h"

#include <string.h>

typedef struct {
    const Options *options;
    Output output;
    Summary *summary;
    Repeats *repeats;
    GHashTable *fingerprint_counts;
    GPtrArray *tasks;
    GPtrArray *unsearched; // pairs of a folder and why it could not be searched
    bool has_failing_findings;
} Run;

static const char *name_to_show(const Options *options, const char *path)
{
    if (strcmp(path, "-") != 0)
        return path;
    return options->stdin_filename ? options->stdin_filename : "<stdin>";
}

static bool print_mistakes(const Configuration *configuration)
{
    const GPtrArray *mistakes = configuration_mistakes(configuration);
    for (unsigned i = 0; i < mistakes->len; i++)
        print_failure(mistakes->pdata[i]);
    return mistakes->len > 0;
}

// Whether a search from the working directory would leave out `path` or a folder above it.
static bool is_excluded(Configuration *configuration, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    return strcmp(folder, absolute) != 0 &&
           (is_excluded(configuration, folder) || configuration_excludes(configuration, absolute));
}

static void plan_tasks(Run *run, Configuration *configuration)
{
    const Options *options = run->options;
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    for (char **path = options->paths; *path; path++) {
        if (options->force_exclude && is_excluded(configuration, name_to_show(options, *path)))
            continue;
        g_autoptr(GError) error = NULL;
        if (!find_sources(*path, configuration, found, &error)) {
            g_ptr_array_add(run->unsearched, g_strdup(*path));
            g_ptr_array_add(run->unsearched, g_strdup(error->message));
        }
    }
    for (unsigned i = 0; i < found->len; i++) {
        const char *path = found->pdata[i];
        if (is_new_file(run->repeats, path))
            g_ptr_array_add(run->tasks, task_new(path, name_to_show(options, path), configuration));
    }
    for (unsigned i = 0; i < run->tasks->len; i++) {
        const GPtrArray *builds = ((Task *)run->tasks->pdata[i])->builds;
        for (unsigned k = 0; k < builds->len; k++)
            ((Settings *)builds->pdata[k])->wants_fixes = options_want_fixes(options);
    }
}

static void add_failure(Run *run, const char *path, const char *message)
{
    print_failure(message);
    run->summary->failed_inputs++;
    if (run->options->format->add_failure)
        run->options->format->add_failure(&run->output, path, message);
}

static void add_answer(Run *run, const Settings *settings, const Answer *answer)
{
    g_autofree Finding *findings = g_new(Finding, answer->finding_count);
    size_t count = 0;
    for (size_t i = 0; i < answer->finding_count; i++) {
        const Finding *finding = &answer->findings[i];
        run->has_failing_findings |=
            !settings->never_fail && finding->severity >= settings->fail_on;
        if (is_new_finding(run->repeats, finding))
            findings[count++] = *finding;
    }
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < count; i++)
        findings[i].fingerprint = next_fingerprint(run->fingerprint_counts, &findings[i], arena);
    summary_add(run->summary, &answer->program, findings, count);
    run->options->format->add_file(&run->output, answer->description, findings, count);
}

static GBytes *perform(unsigned index, void *data)
{
    const Run *run = data;
    return task_perform(run->tasks->pdata[index], run->options->format, &run->output);
}

// False if the output broke, after which there is no point in going on.
static bool receive(unsigned index, GBytes *bytes, const char *cause, void *data)
{
    Run *run = data;
    const Task *task = run->tasks->pdata[index];
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *death = bytes ? NULL : task_failure(task, cause);
    Answer answer = bytes ? answer_unpack(bytes, arena) : (Answer){.failure = death};
    clear_progress();
    if (answer.failure)
        add_failure(run, task->name, answer.failure);
    else
        add_answer(run, task->builds->pdata[0], &answer);
    return print_output(run->output.text);
}

static void show_progress(unsigned finished, void *data)
{
    const Run *run = data;
    print_progress(finished, run->tasks->len);
}

static const Device *first_device(const Run *run)
{
    if (run->tasks->len == 0)
        return run->options->flag_settings->device;
    const Task *task = run->tasks->pdata[0];
    return ((const Settings *)task->builds->pdata[0])->device;
}

static bool write_results(Run *run)
{
    const Options *options = run->options;
    run->output.device = first_device(run);
    if (options->format->begin)
        options->format->begin(&run->output);
    for (unsigned i = 0; i < run->unsearched->len; i += 2)
        add_failure(run, run->unsearched->pdata[i], run->unsearched->pdata[i + 1]);
    bool is_written = run_in_workers(&(Work){.task_count = run->tasks->len,
                                             .worker_count = options->jobs,
                                             .limits = options->limits,
                                             .data = run,
                                             .perform = perform,
                                             .receive = receive,
                                             .show_progress = show_progress});
    if (options->format->end)
        options->format->end(&run->output);
    return is_written && print_output(run->output.text);
}

ExitStatus lint_paths(const Options *options)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(Summary) summary = summary_new();
    g_autoptr(Repeats) repeats = repeats_new();
    g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func((GDestroyNotify)task_free);
    g_autoptr(GPtrArray) unsearched = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) fingerprint_counts = fingerprint_counts_new();
    Run run = {.options = options,
               .output = {.text = text,
                          .color = options->color,
                          .show_arguments = options->show_arguments,
                          .show_accesses = options->show_accesses},
               .summary = summary,
               .repeats = repeats,
               .fingerprint_counts = fingerprint_counts,
               .tasks = tasks,
               .unsearched = unsearched};

    g_autoptr(Configuration) configuration = configuration_new(&options->overrides);
    plan_tasks(&run, configuration);
    if (print_mistakes(configuration) || !write_results(&run))
        return EXIT_TROUBLE;

    append_summary(text, summary);
    print_status(text);
    if (summary->failed_inputs > 0)
        return EXIT_TROUBLE;
    return run.has_failing_findings ? EXIT_FINDINGS : EXIT_CLEAN;
}

ExitStatus show_configuration(const Options *options)
{
    const char *path = options->file_to_show;
    g_autoptr(GError) error = NULL;
    if (!check_source(path, &error)) {
        print_failure(error->message);
        return EXIT_TROUBLE;
    }
    g_autoptr(Configuration) configuration = configuration_new(&options->overrides);
    g_autoptr(GPtrArray) builds = configuration_builds(configuration, path);
    g_auto(GStrv) origins = configuration_origins(configuration, path);
    bool excluded = is_excluded(configuration, path);
    if (print_mistakes(configuration))
        return EXIT_TROUBLE;

    g_autoptr(GString) text = g_string_new(NULL);
    append_settings(text, origins, excluded, builds);
    return print_output(text) ? EXIT_CLEAN : EXIT_TROUBLE;
}
