#include "source/search.h"

#include "embedded/embedded.h"
#include "source/files.h"
#include "source/git_ignore.h"

#include <string.h>

static bool is_repository(const char *folder)
{
    g_autofree char *marker = g_build_filename(folder, ".git", NULL);
    return g_file_test(marker, G_FILE_TEST_EXISTS);
}

// One that shows no OpenCL is no error, whatever it is. One that does, but has null bytes as UTF-16
// has, is taken, so that the user hears why it is refused.
bool is_worth_linting(const char *path)
{
    if (!is_host_file(path))
        return is_kernel_file(path);
    g_autofree char *text = NULL;
    size_t size = 0;
    if (!check_source(path, NULL) || !g_file_get_contents(path, &text, &size, NULL))
        return false;
    size_t length = strlen(text);
    for (size_t i = length; i < size; i++)
        if (text[i])
            text[length++] = text[i];
    text[length] = '\0';
    return is_opencl_host(path, text, length);
}

// `ignored` is what git said about a folder above, or null at the start.
static bool search_folder(const char *folder, GHashTable *ignored, Configuration *configuration,
                          GPtrArray *files, GError **error)
{
    GError *failure = NULL;
    g_autoptr(GPtrArray) paths = list_folder(folder, &failure);
    if (failure) {
        g_propagate_error(error, failure);
        return false;
    }
    // Git says nothing about the inside of a submodule.
    g_autoptr(GHashTable) ignored_here =
        !ignored || is_repository(folder) ? ignored_by_git(folder) : g_hash_table_ref(ignored);

    bool complete = true;
    for (unsigned i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        // A link to a folder may lead in a circle.
        if (is_folder ? g_file_test(path, G_FILE_TEST_IS_SYMLINK)
                      : !is_kernel_file(path) && !is_host_file(path))
            continue;
        g_autofree char *absolute = g_canonicalize_filename(path, NULL);
        if (g_hash_table_contains(ignored_here, absolute) ||
            configuration_excludes(configuration, absolute))
            continue;
        if (is_folder)
            complete &=
                search_folder(path, ignored_here, configuration, files, complete ? error : NULL);
        else if (is_worth_linting(path))
            g_ptr_array_add(files, g_strdup(path));
    }
    return complete;
}

bool find_sources(const char *path, Configuration *configuration, GPtrArray *files, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return search_folder(path, NULL, configuration, files, error);
    g_ptr_array_add(files, g_strdup(path));
    return true;
}
