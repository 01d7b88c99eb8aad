#include "source/search.h"

#include "embedded/embedded.h"
#include "source/files.h"
#include "source/git_ignore.h"

#include <string.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static GPtrArray *list_folder(const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        if (name[0] != '.')
            g_ptr_array_add(paths, strcmp(folder, ".") == 0 ? g_strdup(name)
                                                            : g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_names);
    return paths;
}

static bool is_repository(const char *folder)
{
    g_autofree char *marker = g_build_filename(folder, ".git", NULL);
    return g_file_test(marker, G_FILE_TEST_EXISTS);
}

// A host file that cannot be read is not known to hold any OpenCL, so it is no error.
bool is_worth_linting(const char *path)
{
    if (!is_host_file(path))
        return is_kernel_file(path);
    g_autoptr(GString) text = read_source(path, NULL);
    return text && is_opencl_host(path, text->str, text->len);
}

// `ignored` is what git said about a folder above, or null at the start.
static bool search_folder(const char *folder, GHashTable *ignored, Configuration *configuration,
                          GPtrArray *files, GError **error)
{
    g_autoptr(GPtrArray) paths = list_folder(folder, error);
    if (!paths)
        return false;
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
