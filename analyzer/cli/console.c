#include "cli/console.h"

#include "cllint/error.h"
#include "output/terminal.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

bool print_output(GString *text)
{
    if (fwrite(text->str, 1, text->len, stdout) != text->len || fflush(stdout) != 0) {
        g_autoptr(GError) error = NULL;
        fail_with(&error, "cannot write the output: %s", g_strerror(errno));
        print_failure(error);
        return false;
    }
    g_string_truncate(text, 0);
    return true;
}

void print_status(const GString *text)
{
    fputs(text->str, stderr);
}

void print_failure(const GError *error)
{
    g_autoptr(GString) line = g_string_new("cllint: ");
    append_printable(line, error->message);
    g_string_append_c(line, '\n');
    print_status(line);
}

bool console_wants_color(void)
{
    const char *no_color = g_getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(no_color && *no_color) &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}
