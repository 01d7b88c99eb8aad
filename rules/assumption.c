#include "cllint/rule.h"

static void check(const Program *program, Reporter *reporter)
{
    if (program->assumption_count == 0)
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < program->assumption_count; i++)
        g_string_append_printf(names, "%s'%s'", i ? ", " : "", program->assumptions[i].name);
    report(reporter, SEVERITY_NOTE, program->assumptions[0].range,
           "guessed %s; state the truth with -D and -I", names->str);
    for (size_t i = 0; i < program->assumption_count; i++)
        report_note(reporter, program->assumptions[i].range, "%s", program->assumptions[i].message);
}

const Rule rule_assumption = {
    .name = "assumption",
    .severity = SEVERITY_NOTE,
    .summary = "Something that the host supplies was guessed",
    .explanation = "Kernels are compiled at run time, with options that only the host knows.",
    .check_program = check,
};
