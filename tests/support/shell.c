// Runs sh in an environment that keeps git and pre-commit inside the test's folder.
#include "support/shell.h"

#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>

static GStrv test_environment(void)
{
    GStrv environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "GIT_"))
            environment = g_environ_unsetenv(environment, *name);
    g_autofree char *programs = g_path_get_dirname(CLLINT_PROGRAM);
    g_autofree char *path = g_strconcat(programs, ":", g_getenv("PATH"), NULL);
    g_autofree char *cache = g_canonicalize_filename(".pre-commit-cache", NULL);
    const char *const settings[][2] = {
        {"PATH", path},
        {"PRE_COMMIT_HOME", cache},
        {"CLLINT_SOURCE_DIR", CLLINT_SOURCE_DIR},
        {"GIT_CONFIG_GLOBAL", "/dev/null"},
        {"GIT_CONFIG_NOSYSTEM", "1"},
        {"GIT_AUTHOR_NAME", "test"},
        {"GIT_COMMITTER_NAME", "test"},
        {"EMAIL", "test@example.invalid"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        environment = g_environ_setenv(environment, settings[i][0], settings[i][1], true);
    return environment;
}

Outcome *run_shell(const char *script)
{
    g_auto(GStrv) environment = test_environment();
    g_autofree char *joined = g_strconcat("exec 2>&1; ", script, NULL);
    const char *command[] = {"/bin/sh", "-c", joined, NULL};
    Outcome *outcome = g_new0(Outcome, 1);
    int wait_status = 0;
    assert_true(g_spawn_sync(NULL, (char **)command, environment, G_SPAWN_DEFAULT, NULL, NULL,
                             &outcome->out, &outcome->err, &wait_status, NULL));
    if (!WIFEXITED(wait_status) || strstr(outcome->out, "Sanitizer"))
        fail_msg("%s:\n%s", script, outcome->out);
    outcome->status = WEXITSTATUS(wait_status);
    return outcome;
}

void shell(const char *script)
{
    g_autoptr(Outcome) outcome = run_shell(script);
    if (outcome->status != 0)
        fail_msg("%s:\n%s", script, outcome->out);
}

void assert_file_holds(const char *path, const char *text)
{
    g_autofree char *found = NULL;
    assert_true(g_file_get_contents(path, &found, NULL, NULL));
    assert_string_equal(found, text);
}
