#include "cli/console.h"

#include "output/terminal.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

bool redirect_output(const char *path)
{
    if (freopen(path, "w", stdout))
        return true;
    g_autofree char *message = g_strdup_printf("cannot write '%s': %s", path, g_strerror(errno));
    print_failure(message);
    return false;
}

bool print_output(GString *text)
{
    if (fwrite(text->str, 1, text->len, stdout) != text->len || fflush(stdout) != 0) {
        g_autofree char *message =
            g_strdup_printf("cannot write the output: %s", g_strerror(errno));
        print_failure(message);
        return false;
    }
    g_string_truncate(text, 0);
    return true;
}

void print_status(const GString *text)
{
    fputs(text->str, stderr);
}

void print_failure(const char *message)
{
    g_autoptr(GString) line = g_string_new("cllint: ");
    append_printable(line, message);
    g_string_append_c(line, '\n');
    print_status(line);
}

// Emacs's `compile` obeys no escape sequence, and in batch mode does not say so in TERM.
static bool is_capable_terminal(int stream)
{
    const char *emacs = g_getenv("INSIDE_EMACS");
    return isatty(stream) && g_strcmp0(g_getenv("TERM"), "dumb") != 0 &&
           !(emacs && g_str_has_suffix(emacs, ",compile"));
}

void print_progress(unsigned finished, unsigned total)
{
    if (total > 1 && is_capable_terminal(STDERR_FILENO))
        fprintf(stderr, "\rlinted %u of %u files", finished, total);
}

void clear_progress(void)
{
    if (is_capable_terminal(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}

bool console_wants_color(void)
{
    const char *no_color = g_getenv("NO_COLOR");
    return is_capable_terminal(STDOUT_FILENO) && !(no_color && *no_color);
}
