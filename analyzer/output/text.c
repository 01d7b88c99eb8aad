// Findings in the style of a compiler, which editors and CI systems already know how to read.
#include "cllint/output.h"

#include "output/argument_table.h"
#include "output/excerpt.h"
#include "output/terminal.h"

static void append_heading(Output *output, Range range, Severity severity, const char *message)
{
    static const char *const styles[] = {[SEVERITY_NOTE] = STYLE_CYAN,
                                         [SEVERITY_WARNING] = STYLE_MAGENTA,
                                         [SEVERITY_ERROR] = STYLE_RED};
    g_autofree char *place = g_strdup_printf("%s:%u:%u:", range.path, range.line, range.column);
    g_autofree char *label = g_strconcat(severity_name(severity), ":", NULL);
    append_styled(output->text, output->color, STYLE_BOLD, place);
    g_string_append_c(output->text, ' ');
    append_styled(output->text, output->color, styles[severity], label);
    g_string_append_c(output->text, ' ');
    append_printable(output->text, message);
}

static void append_finding(Output *output, const Finding *finding)
{
    append_heading(output, finding->range, finding->severity, finding->message);
    g_string_append_printf(output->text, " [%s]\n", finding->rule);
    if (finding->source_line)
        append_excerpt(output->text, output->color, finding->source_line, finding->range);

    for (size_t i = 0; i < finding->note_count; i++) {
        const Note *note = &finding->notes[i];
        append_heading(output, note->range, SEVERITY_NOTE, note->message);
        g_string_append_c(output->text, '\n');
        if (note->source_line && range_compare(note->range, finding->range) != 0)
            append_excerpt(output->text, output->color, note->source_line, note->range);
    }
}

static void add_file(Output *output, const Program *program, const Finding *findings, size_t count)
{
    for (size_t i = 0; output->show_arguments && i < program->kernel_count; i++)
        append_argument_table(output->text, output->color, &program->kernels[i]);
    for (size_t i = 0; i < count; i++)
        append_finding(output, &findings[i]);
}

const Format text_format = {.name = "text", .add_file = add_file};
