// Runs the built program, and keeps the temporary folder that it runs in.
#include "support/program.h"

#include <glib/gstdio.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void redirect(void *data)
{
    const Streams *streams = data;
    if (streams->input)
        dup2(streams->input, STDIN_FILENO);
    if (streams->output)
        dup2(streams->output, STDOUT_FILENO);
    if (streams->errors)
        dup2(streams->errors, STDERR_FILENO);
}

Outcome *run_program(Streams streams, const char *const *words)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, CLLINT_PROGRAM);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    Outcome *outcome = g_new0(Outcome, 1);
    int wait_status = 0;
    assert_true(g_spawn_sync(NULL, command, NULL, G_SPAWN_DEFAULT, redirect, &streams,
                             &outcome->out, &outcome->err, &wait_status, NULL));
    if (!WIFEXITED(wait_status))
        fail_msg("cllint died of signal %d: %s", WTERMSIG(wait_status), outcome->err);
    // A worker's leak does not reach the exit status.
    if (strstr(outcome->err, "Sanitizer"))
        fail_msg("%s", outcome->err);
    outcome->status = WEXITSTATUS(wait_status);
    return outcome;
}

void outcome_free(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}

int enter_folder(void **state)
{
    *state = g_dir_make_tmp("cllint-test-XXXXXX", NULL);
    return *state ? g_chdir(*state) : -1;
}

static int remove_tree(const char *path)
{
    bool is_link = g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    g_autoptr(GDir) listing = is_link ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    return g_remove(path);
}

int leave_folder(void **state)
{
    g_autofree char *folder = *state;
    return g_chdir(g_get_tmp_dir()) == 0 ? remove_tree(folder) : -1;
}

void write_bytes(const char *path, const char *bytes, size_t length)
{
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    // GLib 2.74 does not truncate a file that it writes in place.
    assert_true(g_file_set_contents_full(path, bytes, (gssize)length,
                                         G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

void expect(Outcome *result, const char *findings, int status)
{
    g_autoptr(Outcome) outcome = result;
    g_autoptr(GRegex) heading =
        g_regex_new("^(\\S.*:\\d+:)\\d+: \\w+: .* \\[([a-z-]+)\\]$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(heading, outcome->out, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *finding = g_match_info_expand_references(match, "\\1\\2 ", NULL);
        g_string_append(found, finding);
    }
    assert_string_equal(found->str, findings);
    assert_int_equal(outcome->status, status);
}

void expect_refusal(Outcome *result, const char *lines)
{
    g_autoptr(Outcome) outcome = result;
    assert_string_equal(outcome->err, lines);
    assert_string_equal(outcome->out, "");
    assert_int_equal(outcome->status, 2);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("'%s' is not in:\n%s", part, text);
}
