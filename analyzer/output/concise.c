// One line for each finding, for grep and for editors' error lists.
#include "output/formats.h"
#include "output/terminal.h"

static void add_file(Output *output, const char *description G_GNUC_UNUSED, const Finding *findings,
                     size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Finding *finding = &findings[i];
        append_styled(output->text, output->color, STYLE_BOLD, finding->range.path);
        g_string_append_printf(output->text, ":%u:%u: %s: ", finding->range.line,
                               finding->range.column, severity_name(finding->severity));
        append_printable(output->text, finding->message);
        g_string_append_printf(output->text, " [%s]\n", finding->rule);
    }
}

const Format concise_format = {
    .name = "concise", .describe_file = describe_nothing, .add_file = add_file};
