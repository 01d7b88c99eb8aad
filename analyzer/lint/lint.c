// The whole pipeline for one file: source, frontend, analysis, rules.
#include "cllint/lint.h"

#include "analysis/analysis.h"
#include "frontend/frontend.h"
#include "lint/reporter.h"
#include "source/files.h"
#include "source/sources.h"

static Status status_of(const Program *program, const Translation *translation)
{
    size_t analyzed = 0;
    for (size_t i = 0; i < program->kernel_count; i++)
        analyzed += program->kernels[i].analyzed;
    if (analyzed == 0 && (program->kernel_count > 0 || translation->lost_code))
        return STATUS_FAILED;
    return analyzed < program->kernel_count ? STATUS_PARTIAL : STATUS_ANALYZED;
}

Report *lint_text(const char *path, const char *text, size_t length, const Settings *settings)
{
    Report *report = g_new0(Report, 1);
    report->arena = arena_new();
    Program *program = &report->program;
    program->path = arena_string(report->arena, path);
    program->device = settings->device;

    g_autoptr(Sources) sources = sources_new(report->arena, path, text, length);
    g_autoptr(Translation) translation = translate(sources, settings, report->arena);
    program->errors = ARENA_COPY_ARRAY(report->arena, CompileError, translation->errors);
    program->error_count = translation->errors->len;
    analyze(translation, settings, report->arena, program);
    program->status = status_of(program, translation);
    run_rules(report, sources, settings);
    return report;
}

Report *lint_file(const char *path, const Settings *settings, GError **error)
{
    g_autoptr(GString) text = read_source(path, error);
    return text ? lint_text(path, text->str, text->len, settings) : NULL;
}

void report_free(Report *report)
{
    arena_free(report->arena);
    g_free(report);
}
