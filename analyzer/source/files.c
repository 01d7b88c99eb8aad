#include "source/files.h"

#include "cllint/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

bool is_cpp_for_opencl(const char *path)
{
    return has_extension(path, ".clcpp");
}

static bool is_kernel_file(const char *path)
{
    return has_extension(path, ".cl") || has_extension(path, ".opencl") ||
           has_extension(path, ".ocl") || is_cpp_for_opencl(path);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool search_folder(const char *folder, GPtrArray *files, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return false;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        if (name[0] != '.')
            g_ptr_array_add(paths, strcmp(folder, ".") == 0 ? g_strdup(name)
                                                            : g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_names);

    bool complete = true;
    for (unsigned i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (is_kernel_file(path))
                g_ptr_array_add(files, g_strdup(path));
        } else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) { // a link may lead in a circle
            complete &= search_folder(path, files, complete ? error : NULL);
        }
    }
    return complete;
}

bool find_sources(const char *path, GPtrArray *files, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return search_folder(path, files, error);
    g_ptr_array_add(files, g_strdup(path));
    return true;
}

GString *read_source(const char *path, GError **error)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!stream) {
        fail_with(error, "cannot read '%s': %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    char chunk[BUFSIZ];
    while (!feof(stream) && !ferror(stream))
        g_string_append_len(text, chunk, (gssize)fread(chunk, 1, sizeof chunk, stream));
    int failure = ferror(stream) ? errno : 0;
    if (stream != stdin)
        fclose(stream);
    if (failure) {
        fail_with(error, "cannot read '%s': %s", path, g_strerror(failure));
        return NULL;
    }
    return g_steal_pointer(&text);
}
