#include "source/git_ignore.h"

#include <stdbool.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GIT_SECONDS = 30 };

// Git would wait for ever on a .gitignore that is a pipe. An alarm outlives exec.
static void limit_time(void *unused G_GNUC_UNUSED)
{
    alarm(GIT_SECONDS);
}

static GStrv git_environment(void)
{
    // A commit hook sets these for the top of its repository, and git runs in another folder.
    static const char *const of_a_hook[] = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"};
    GStrv environment = g_get_environ();
    for (size_t i = 0; i < G_N_ELEMENTS(of_a_hook); i++)
        environment = g_environ_unsetenv(environment, of_a_hook[i]);
    // A partial clone fetches what it lacks, through a program that its settings name.
    environment = g_environ_setenv(environment, "GIT_NO_LAZY_FETCH", "1", true);
    return g_environ_setenv(environment, "GIT_ALLOW_PROTOCOL", "", true);
}

GHashTable *ignored_by_git(const char *folder)
{
    // core.fsmonitor names a program that git runs whenever it reads the index.
    static const char *const command[] = {"git",
                                          "--no-pager",
                                          "--no-optional-locks",
                                          "-c",
                                          "core.fsmonitor=",
                                          "-c",
                                          "safe.bareRepository=explicit",
                                          "ls-files",
                                          "-z",
                                          "--others",
                                          "--ignored",
                                          "--exclude-standard",
                                          "--directory",
                                          NULL};
    GHashTable *ignored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) environment = git_environment();
    GPid git = 0;
    int output = -1;
    if (!g_spawn_async_with_pipes(folder, (char **)command, environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL |
                                      G_SPAWN_DO_NOT_REAP_CHILD,
                                  limit_time, NULL, &git, NULL, &output, NULL, NULL))
        return ignored;

    g_autofree char *start = g_canonicalize_filename(folder, NULL);
    g_autoptr(GIOChannel) names = g_io_channel_unix_new(output);
    g_io_channel_set_close_on_unref(names, true);
    g_io_channel_set_encoding(names, NULL, NULL);
    g_io_channel_set_line_term(names, "", 1);
    g_autoptr(GString) name = g_string_new(NULL);
    while (g_io_channel_read_line_string(names, name, NULL, NULL) == G_IO_STATUS_NORMAL)
        g_hash_table_add(ignored, g_canonicalize_filename(name->str, start));
    waitpid(git, NULL, 0);
    return ignored;
}
