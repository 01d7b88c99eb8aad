// Runs the built program, and keeps the temporary folder that it runs in.
#include "support/program.h"

#include <glib/gstdio.h>
#include <stdbool.h>
#include <sys/wait.h>
#include <unistd.h>

static void redirect(void *data)
{
    const Streams *streams = data;
    if (streams->input)
        dup2(streams->input, STDIN_FILENO);
    if (streams->output)
        dup2(streams->output, STDOUT_FILENO);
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

void write_file(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}
