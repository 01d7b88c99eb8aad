// The input is read as .cllint.ini and as compile_flags.txt. Each mistake names its file, only
// build options reach the compiler, and line ends make no difference.
#include "input.h"

#include "output/settings_text.h"
#include "source/build_options.h"
#include "source/configuration.h"

#include <glib/gstdio.h>
#include <string.h>

static void check_options(const GPtrArray *options)
{
    char **words = (char **)options->pdata;
    for (unsigned i = 0; i < options->len; i++) {
        if (strcmp(words[i], "-Xclang") == 0) {
            g_assert_cmpuint(i + 3, <, options->len);
            g_assert_cmpstr(words[i + 1], ==, "-include");
            g_assert_cmpstr(words[i + 2], ==, "-Xclang");
            g_assert_cmpint(words[i + 3][0], !=, '@'); // Clang would read options from that file
            i += 3;
        } else {
            g_assert_cmpuint(build_option_words(words[i]), ==, 1);
        }
    }
}

// The settings of a kernel file, and the mistakes.
static char *outcome(const char *name, const char *text)
{
    g_autofree char *path = write_scratch_file(name, text, strlen(text));
    g_autofree char *kernel = scratch_path("filters/blur.cl");
    g_autoptr(GArray) statements = g_array_new(false, false, sizeof(Statement));
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    const Overrides none = {NULL, statements, options};
    g_autoptr(Configuration) configuration = configuration_new(&none);
    g_autoptr(GPtrArray) builds = configuration_builds(configuration, kernel);
    g_assert_cmpuint(builds->len, >, 0);
    for (unsigned i = 0; i < builds->len; i++)
        check_options(((const Settings *)builds->pdata[i])->build_options);

    GString *shown = g_string_new(NULL);
    g_auto(GStrv) origins = configuration_origins(configuration, kernel);
    append_settings(shown, origins, configuration_excludes(configuration, kernel), builds);
    const GPtrArray *mistakes = configuration_mistakes(configuration);
    for (unsigned i = 0; i < mistakes->len; i++) {
        g_assert_nonnull(strstr(mistakes->pdata[i], name));
        g_string_append(shown, mistakes->pdata[i]);
    }
    g_remove(path);
    return g_string_free(shown, false);
}

static void check_file(const char *name, const char *text)
{
    g_autofree char *plain = outcome(name, text);
    g_autofree char *saved = with_mark_and_crlf(text);
    if (saved) {
        g_autofree char *from_windows = outcome(name, saved);
        g_assert_cmpstr(from_windows, ==, plain);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *text = input_as_text(bytes, length);
    check_file(".cllint.ini", text);
    check_file("compile_flags.txt", text);
    return 0;
}
