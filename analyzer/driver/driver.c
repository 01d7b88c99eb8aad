// The run as a list of calls: see run_lint and run_fixes at the end. Results are delivered as soon
// as they come, so that the user sees them early. But host calls are checked against the kernels of
// all files, a suppression is stale only if no file needs it, a kernel is skipped only if no file
// analyses it, and a fix must hold in all that see it. So a result with any of these is held, with
// those behind it, until all are in.
#include "driver/driver.h"

#include "driver/fix_stage.h"
#include "driver/host_calls.h"
#include "driver/host_stage.h"
#include "driver/included_kernels.h"
#include "driver/stale_suppressions.h"
#include "source/files.h"
#include "source/writing.h"

#include <glib/gstdio.h>

typedef struct {
    unsigned task;
    Arena *arena;
    FileResult result;
} HeldResult;

typedef struct {
    const Run *run;
    const GPtrArray *tasks;
    RunResult *result;
    HostStage *host_stage; // null if there is no host code
    SuppressionUses *suppression_uses;
    IncludedKernels *included_kernels;
    GArray *held;
} Driver;

static void clear_held(void *held)
{
    arena_free(((HeldResult *)held)->arena);
}

// A header's finding is shown once, and fails each file that includes it by that file's measure.
static void note_failing_findings(RunResult *run, const Task *task, const FileResult *result)
{
    const Settings *settings = task_settings(task);
    for (size_t i = 0; i < result->finding_count; i++)
        run->has_failing_findings |= !settings->never_fail && !result->findings[i].withheld &&
                                     result->findings[i].severity >= settings->fail_on &&
                                     !filter_is_old(run->filter, &result->findings[i]);
}

// A run on a text in memory writes no file, so it cannot make a fix that reaches into a header.
static void collect_fixes(RunResult *run, const Task *task, const FileResult *result)
{
    for (size_t i = 0; run->fixes && i < result->finding_count; i++) {
        const Finding *finding = &result->findings[i];
        if (finding->fix && (!task->input || fix_stays_in(finding->fix, task->name)))
            run->fix_count += fix_set_add(run->fixes, finding);
    }
}

static bool filter_and_deliver(Driver *driver, HeldResult *held)
{
    const Task *task = driver->tasks->pdata[held->task];
    const Listener *listener = &driver->run->listener;
    Filter *filter = driver->result->filter;
    FileResult *result = &held->result;

    drop_needed_suppressions(driver->suppression_uses, result, held->arena);
    drop_kernels_analyzed_elsewhere(driver->included_kernels, result, held->arena);
    if (!result->failure)
        filter_compare_file(filter, held->task, &result->program, result->accesses,
                            result->access_count);
    g_autoptr(GArray) withheld = g_array_new(false, false, sizeof(Finding));
    g_autoptr(GArray) shown =
        filter_findings(filter, result->findings, result->finding_count, withheld);
    note_failing_findings(driver->result, task, result);
    result->findings = (const Finding *)shown->data;
    result->finding_count = shown->len;
    result->withheld = (const Finding *)withheld->data;
    result->withheld_count = withheld->len;
    collect_fixes(driver->result, task, result);
    return !listener->receive || listener->receive(held->task, result, listener->data);
}

static bool deliver_held_results(Driver *driver)
{
    bool goes_on = true;
    for (unsigned i = 0; goes_on && i < driver->held->len; i++)
        goes_on = filter_and_deliver(driver, &g_array_index(driver->held, HeldResult, i));
    g_array_set_size(driver->held, 0);
    return goes_on;
}

// An include whose name a macro or a search has supplied is known only after the parse.
static bool check_sizes(const MergedReport *merged, GError **error)
{
    for (unsigned i = 0; i < merged->reports->len; i++) {
        const Report *report = merged->reports->pdata[i];
        for (size_t k = 0; k < report->file_count; k++)
            if (!check_size(report->files[k].path, report->files[k].length, error))
                return false;
    }
    return true;
}

// Runs in a worker, and returns a packed FileResult.
static GBytes *lint_task(unsigned index, void *data)
{
    const Driver *driver = data;
    const Task *task = driver->tasks->pdata[index];
    if (task->role == TASK_CONTEXT || task->role == TASK_UNCHANGED)
        return file_result_pack(&(FileResult){0});
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = task_text(task, &error);
    if (!text)
        return file_result_pack(&(FileResult){.failure = error->message});

    // Host calls are held to the kernels' needs.
    for (unsigned i = 0; i < task->builds->len; i++)
        ((Settings *)task->builds->pdata[i])->findings_suffice =
            driver->run->findings_suffice && !driver->host_stage;
    g_autoptr(MergedReport) report =
        driver->host_stage ? lint_for_hosts(task->name, text, task->builds,
                                            host_stage_hosts(driver->host_stage), &error)
                           : lint_builds(task->name, text, task->builds, &error);
    if (!report || !check_sizes(report, &error)) {
        g_autofree char *failure = task_failure(task, error->message);
        return file_result_pack(&(FileResult){.failure = failure});
    }
    const Listener *listener = &driver->run->listener;
    g_autofree char *description =
        listener->describe ? listener->describe(task, report, listener->data) : NULL;
    FileResult result = {.description = description,
                         .program = report->program,
                         .findings = report->findings,
                         .finding_count = report->finding_count,
                         .option_set_count = report->reports->len,
                         .needed_suppressions = (const Range *)report->needed_suppressions->data,
                         .needed_count = report->needed_suppressions->len,
                         .signatures = report->signatures,
                         .signature_count = report->signature_count};
    result.accesses = list_worst_accesses(&result.program, report->arena, &result.access_count);
    return file_result_pack(&result);
}

static bool receive_result(unsigned index, GBytes *bytes, const char *cause, void *data)
{
    Driver *driver = data;
    const Task *task = driver->tasks->pdata[index];
    HeldResult next = {.task = index, .arena = arena_new()};
    if (bytes) {
        next.result = file_result_unpack(bytes, next.arena);
    } else {
        g_autofree char *failure = task_failure(task, cause);
        next.result.failure = arena_string(next.arena, failure);
    }
    suppression_uses_add(driver->suppression_uses, &next.result);
    included_kernels_add(driver->included_kernels, &next.result.program);
    bool awaits_kernels =
        driver->host_stage && host_stage_receive(driver->host_stage, index, &next.result);
    if (task->role != TASK_REPORTED) {
        clear_held(&next);
        return true;
    }
    bool must_wait = awaits_kernels || has_stale_suppressions(&next.result) ||
                     has_skipped_kernels(&next.result.program) || has_fixes(&next.result) ||
                     driver->held->len > 0;
    g_array_append_val(driver->held, next);
    if (driver->run->progress.clear)
        driver->run->progress.clear();
    return must_wait || deliver_held_results(driver);
}

static void show_progress(unsigned finished, void *data)
{
    const Driver *driver = data;
    if (driver->run->progress.show)
        driver->run->progress.show(finished, driver->tasks->len);
}

static size_t size_of_task(unsigned index, void *data)
{
    const Task *task = ((const Driver *)data)->tasks->pdata[index];
    GStatBuf status;
    return g_stat(task->name, &status) == 0 ? (size_t)status.st_size : 0;
}

static bool lint_files(Driver *driver)
{
    Work work = {.task_count = driver->tasks->len,
                 .data = driver,
                 .perform = lint_task,
                 .receive = receive_result,
                 .show_progress = show_progress,
                 .size_of = size_of_task};
    return run_in_workers(&work, driver->run->pool);
}

static void check_host_calls(Driver *driver)
{
    const Listener *listener = &driver->run->listener;
    if (driver->host_stage)
        driver->result->host_coverage = host_stage_coverage(driver->host_stage);
    for (unsigned i = 0; driver->host_stage && i < driver->held->len; i++) {
        HeldResult *held = &g_array_index(driver->held, HeldResult, i);
        g_autoptr(Report) report =
            host_stage_check_calls(driver->host_stage, held->task, &held->result, held->arena);
        suppression_uses_add(driver->suppression_uses, &held->result);
        if (report && listener->inspect_host_report)
            listener->inspect_host_report(report, listener->data);
    }
}

static void check_fixes(const Driver *driver)
{
    const Run *run = driver->run;
    g_autoptr(GArray) origins = g_array_new(false, false, sizeof(FixOrigin));
    // The fixes of another revision are never shown.
    for (unsigned i = 0; !run->tasks && i < driver->held->len; i++) {
        HeldResult *held = &g_array_index(driver->held, HeldResult, i);
        FixOrigin origin = {driver->tasks->pdata[held->task], &held->result, held->arena};
        if (has_fixes(&held->result))
            g_array_append_val(origins, origin);
    }
    check_fixes_everywhere(
        (const FixOrigin *)origins->data, origins->len,
        (FixStageOptions){.plan = run->plan,
                          .hosts = driver->host_stage ? host_stage_hosts(driver->host_stage) : NULL,
                          .pool = run->pool,
                          .is_thorough =
                              run->fix_level != FIXES_NONE && !run->plan->unsaved_texts});
}

static RunResult *run_result_new(const Run *run, const GPtrArray *tasks)
{
    RunResult *result = g_new0(RunResult, 1);
    result->filter = filter_new(run->history);
    if (run->fix_level != FIXES_NONE)
        result->fixes = fix_set_new(run->fix_level == FIXES_ALL);
    for (unsigned i = 0; result->fixes && i < tasks->len; i++) {
        const Task *task = tasks->pdata[i];
        if (task->input && task->role == TASK_REPORTED)
            fix_set_use_text(result->fixes, task->name, task->input->str, task->input->len);
    }
    return result;
}

void run_result_free(RunResult *result)
{
    g_clear_pointer(&result->fixes, fix_set_free);
    filter_free(result->filter);
    g_free(result);
}

static bool apply_fixes(const Plan *plan, const FixSet *fixes, GError **error)
{
    if (!plan->is_in_memory)
        return fix_set_write(fixes, error);
    Task *task = plan->tasks->pdata[0];
    GString *fixed = fix_set_fixed_text(fixes, task->name, error);
    if (fixed) {
        g_string_free(task->input, true);
        task->input = fixed;
    }
    return fixed != NULL;
}

RunResult *run_lint(const Run *run)
{
    const GPtrArray *tasks = run->tasks ? run->tasks : run->plan->tasks;
    RunResult *result = run_result_new(run, tasks);
    g_autoptr(SuppressionUses) uses = suppression_uses_new(run->plan);
    g_autoptr(IncludedKernels) included_kernels = included_kernels_new();
    g_autoptr(GArray) held = g_array_new(false, false, sizeof(HeldResult));
    g_array_set_clear_func(held, clear_held);
    if (run->listener.begin)
        run->listener.begin(result, run->listener.data);

    g_autoptr(HostStage) host_stage =
        host_stage_new(tasks, run->pool, run->host_cache, run->progress.show);
    Driver driver = {run, tasks, result, host_stage, uses, included_kernels, held};
    result->was_stopped = !lint_files(&driver);
    if (!result->was_stopped) {
        check_host_calls(&driver);
        check_fixes(&driver);
        result->was_stopped = !deliver_held_results(&driver);
    }
    filter_finish(result->filter);

    if (run->listener.end)
        run->listener.end(run->listener.data);
    return result;
}

// One fix can overlap another or open the way to it, so this takes several turns. So it does
// when an editor or another run changes a file meanwhile.
size_t run_fixes(const Run *run, RunResult **result, GError **error)
{
    size_t fixed = 0;
    for (int i = 0; i < MAX_FIX_ROUNDS && (*result)->fix_count > 0; i++) {
        g_autoptr(GError) failure = NULL;
        if (apply_fixes(run->plan, (*result)->fixes, &failure)) {
            fixed += (*result)->fix_count;
        } else if (!g_error_matches(failure, WRITE_ERROR, WRITE_ERROR_CHANGED) ||
                   i + 1 == MAX_FIX_ROUNDS) {
            g_propagate_error(error, g_steal_pointer(&failure));
            break;
        }
        run_result_free(*result);
        *result = run_lint(run);
    }
    return fixed;
}
