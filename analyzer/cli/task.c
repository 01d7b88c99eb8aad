#include "cli/task.h"

#include "cli/answer.h"
#include "cllint/lint.h"
#include "lint/reporter.h"
#include "quiet/suppress.h"
#include "source/files.h"
#include "source/special_includes.h"

#include <string.h>

Task *task_new(const char *path, const char *name, Configuration *configuration)
{
    Task *task = g_new0(Task, 1);
    task->name = g_strdup(name);
    task->builds = configuration_builds(configuration, name);
    if (strcmp(path, "-") == 0)
        task->input = read_source(path, &task->input_error);
    return task;
}

void task_free(Task *task)
{
    g_free(task->name);
    g_ptr_array_unref(task->builds);
    if (task->input)
        g_string_free(task->input, true);
    g_clear_error(&task->input_error);
    g_free(task);
}

char *task_failure(const Task *task, const char *cause)
{
    return g_strdup_printf("cannot lint '%s': %s", task->name, cause);
}

// A kernel is shown as the first option set that has it sees it, unless another could not analyse
// it: the file must not look clean then.
static void merge_kernel(GArray *kernels, unsigned earlier_count, const Kernel *kernel)
{
    for (unsigned i = 0; i < earlier_count; i++) {
        Kernel *known = &g_array_index(kernels, Kernel, i);
        if (strcmp(known->name, kernel->name) == 0) {
            *known = kernel->analyzed ? *known : *kernel;
            return;
        }
    }
    g_array_append_val(kernels, *kernel);
}

static void merge_assumption(GArray *assumptions, unsigned earlier_count,
                             const Assumption *assumption)
{
    for (unsigned i = 0; i < earlier_count; i++)
        if (g_strcmp0(g_array_index(assumptions, Assumption, i).message, assumption->message) ==
                0 &&
            g_strcmp0(g_array_index(assumptions, Assumption, i).name, assumption->name) == 0)
            return;
    g_array_append_val(assumptions, *assumption);
}

// The result points into `reports` and `arena`.
static Answer merge_reports(const GPtrArray *reports, Arena *arena)
{
    g_autoptr(GArray) kernels = g_array_new(false, false, sizeof(Kernel));
    g_autoptr(GArray) assumptions = g_array_new(false, false, sizeof(Assumption));
    g_autoptr(GArray) findings = g_array_new(false, false, sizeof(Finding));
    Program merged = ((const Report *)reports->pdata[0])->program;
    for (unsigned i = 0; i < reports->len; i++) {
        const Report *report = reports->pdata[i];
        const Program *program = &report->program;
        unsigned earlier_kernels = kernels->len;
        unsigned earlier_assumptions = assumptions->len;
        for (size_t k = 0; k < program->kernel_count; k++)
            merge_kernel(kernels, earlier_kernels, &program->kernels[k]);
        for (size_t k = 0; k < program->assumption_count; k++)
            merge_assumption(assumptions, earlier_assumptions, &program->assumptions[k]);
        g_array_append_vals(findings, report->findings, (unsigned)report->finding_count);
        merged.status = MAX(merged.status, program->status);
    }
    for (unsigned i = 0; i < kernels->len; i++)
        if (g_array_index(kernels, Kernel, i).analyzed)
            merged.status = MIN(merged.status, STATUS_PARTIAL);
    sort_without_repeats(findings);

    merged.kernels = ARENA_COPY_ARRAY(arena, Kernel, kernels);
    merged.kernel_count = kernels->len;
    merged.assumptions = ARENA_COPY_ARRAY(arena, Assumption, assumptions);
    merged.assumption_count = assumptions->len;
    return (Answer){.program = merged,
                    .findings = ARENA_COPY_ARRAY(arena, Finding, findings),
                    .finding_count = findings->len};
}

GBytes *task_perform(const Task *task, const Format *format, const Output *output)
{
    if (task->input_error)
        return answer_pack(&(Answer){.failure = task->input_error->message});
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) file = task->input ? NULL : read_source(task->name, &error);
    const GString *text = task->input ? task->input : file;
    if (!text)
        return answer_pack(&(Answer){.failure = error->message});

    g_autoptr(GArray) needed = g_array_new(false, false, sizeof(Range));
    g_autoptr(GPtrArray) reports = g_ptr_array_new_with_free_func((GDestroyNotify)report_free);
    for (unsigned i = 0; i < task->builds->len; i++) {
        const Settings *settings = task->builds->pdata[i];
        if (!check_includes(task->name, text->str, settings->build_options, &error)) {
            g_autofree char *failure = task_failure(task, error->message);
            return answer_pack(&(Answer){.failure = failure});
        }
        Report *report = lint_text(task->name, text->str, text->len, settings);
        apply_suppressions(report, settings, needed);
        g_ptr_array_add(reports, report);
    }

    g_autoptr(Arena) arena = arena_new();
    Answer answer = merge_reports(reports, arena);
    g_autofree char *description = output ? format->describe_file(output, &answer.program) : NULL;
    answer.description = description;
    answer.needed_suppressions = (const Range *)needed->data;
    answer.needed_count = needed->len;
    answer.walks = list_walks(&answer.program, arena, &answer.walk_count);
    return answer_pack(&answer);
}
