// The model is moved to the host's lines before any rule sees it, so rules know nothing of strings.
#include "lint/host_file.h"

#include "lint/relocation.h"
#include "lint/reporter.h"
#include "lint/variants.h"

typedef struct {
    GArray *kernels, *errors, *assumptions, *findings;
    bool lost_code;
} Collection;

static void doubt_unused_values(Kernel *kernel)
{
    for (size_t i = 0; i < kernel->argument_count; i++) {
        Argument *argument = &kernel->arguments[i];
        argument->is_beside_inactive_code = true;
        if (argument->is_mentioned)
            continue;
        argument->is_mentioned = true;
        argument->could_be = 0;
        if (argument->type_class != TYPE_VALUE) {
            argument->access = ACCESS_UNKNOWN;
            argument->pattern = PATTERN_UNKNOWN;
            argument->host_flag = HOST_FLAG_NONE;
        }
    }
    for (size_t i = 0; i < kernel->access_count; i++)
        kernel->accesses[i].is_dead = false;
}

static void keep_headers(Sources *host, const Sources *sources)
{
    for (unsigned i = 0; i < sources->files->len; i++) {
        const SourceFile *file = sources->files->pdata[i];
        if (!sources_by_name(host, file->name))
            sources_add(host, file->name, file->text, file->length);
    }
}

static void collect(Collection *all, const Report *part)
{
    const Program *program = &part->program;
    g_array_append_vals(all->kernels, program->kernels, (unsigned)program->kernel_count);
    g_array_append_vals(all->errors, program->errors, (unsigned)program->error_count);
    g_array_append_vals(all->assumptions, program->assumptions,
                        (unsigned)program->assumption_count);
    g_array_append_vals(all->findings, part->findings, (unsigned)part->finding_count);
    all->lost_code |= program->status == STATUS_FAILED;
}

static void lint_snippet(Report part, Sources *host, const Snippet *snippet, Settings settings,
                         Collection *all)
{
    g_autoptr(Sources) sources =
        sources_new(part.arena, host->main->path, snippet->text->str, snippet->text->len);
    g_autoptr(GPtrArray) builds = g_ptr_array_new();
    // No option can state what goes into a hole.
    settings.may_guess |= snippet->has_holes;
    fill_program(sources, &settings, snippet->is_open, &part.program, builds);
    if (part.program.kernel_count == 0 && part.program.error_count == 0)
        return;
    for (size_t i = 0; snippet->may_hide_uses && i < part.program.kernel_count; i++)
        doubt_unused_values(&part.program.kernels[i]);
    relocate_program(&part.program, sources, snippet, host->main);
    keep_headers(host, sources);
    run_rules_on(&part, host, &settings, &(Compilation){sources, builds, snippet, host->main});
    collect(all, &part);
}

void lint_host_file(Report *report, Sources *host, const GPtrArray *programs,
                    const Settings *settings)
{
    g_autoptr(GArray) kernels = g_array_new(false, false, sizeof(Kernel));
    g_autoptr(GArray) errors = g_array_new(false, false, sizeof(CompileError));
    g_autoptr(GArray) assumptions = g_array_new(false, false, sizeof(Assumption));
    g_autoptr(GArray) findings = g_array_new(false, false, sizeof(Finding));
    Collection all = {kernels, errors, assumptions, findings, false};
    for (unsigned i = 0; i < programs->len; i++)
        lint_snippet(*report, host, programs->pdata[i], *settings, &all);
    sort_without_repeats(findings);

    Program *program = &report->program;
    program->kernels = ARENA_COPY_ARRAY(report->arena, Kernel, kernels);
    program->kernel_count = kernels->len;
    program->errors = ARENA_COPY_ARRAY(report->arena, CompileError, errors);
    program->error_count = errors->len;
    program->assumptions = ARENA_COPY_ARRAY(report->arena, Assumption, assumptions);
    program->assumption_count = assumptions->len;
    program->status = status_of(program, all.lost_code);
    report->findings = ARENA_COPY_ARRAY(report->arena, Finding, findings);
    report->finding_count = findings->len;
}
