#include "source/compile_flags.h"

#include "cllint/error.h"
#include "source/build_options.h"
#include "source/files.h"

#include <string.h>

// All the lists are of patterns.

static const char *const with_a_value[] = {
    "-D", "-U",      "-I",    "-include",  "-isystem",  "-iquote", "-idirafter",
    "-x", "-target", "-arch", "-isysroot", "--sysroot", "-Xclang", NULL};

static const char *const include_folders[] = {"-isystem", "-iquote", "-idirafter", NULL};

// These look like the harmless ones, but load code, write files or pass on other flags.
static const char *const dangerous[] = {"-Wp,*",
                                        "-Wa,*",
                                        "-Wl,*",
                                        "-fplugin*",
                                        "-fpass-plugin*",
                                        "-fmodule*",
                                        "-fuse-ld*",
                                        "-ftime-trace*",
                                        "-fprofile*",
                                        "-fcrash-diagnostics*",
                                        "-fsave-optimization-record*",
                                        "-foptimization-record*",
                                        "-fproc-stat-report*",
                                        "-mllvm*",
                                        "-module*",
                                        NULL};

// They choose a language, a target, warnings or code generation, all of which cllint decides.
static const char *const harmless[] = {"-x*",        "-target",
                                       "--target=*", "-arch",
                                       "-isysroot",  "--sysroot*",
                                       "-std=*",     "--std=*",
                                       "-stdlib=*",  "-W*",
                                       "-O*",        "-f*",
                                       "-m*",        "-g*",
                                       "-l*",        "-L*",
                                       "-c",         "-S",
                                       "-ansi",      "-pedantic*",
                                       "-pipe",      "-pthread",
                                       "-emit-llvm", "-nogpu*",
                                       "-nostd*",    "-cl-no-stdinc",
                                       "-cl-ext=*",  "-Qunused-arguments",
                                       NULL};

static const char *const harmless_after_xclang[] = {"-finclude-default-header",
                                                    "-fdeclare-opencl-builtins", "-cl-ext=*", NULL};

static const char *const clang_headers[] = {"opencl-c.h", "*/opencl-c.h", "opencl-c-base.h",
                                            "*/opencl-c-base.h", NULL};

static bool is_any_of(const char *const *patterns, const char *word)
{
    for (; *patterns; patterns++)
        if (g_pattern_match_simple(*patterns, word))
            return true;
    return false;
}

static bool add_words(GPtrArray *options, const char *flag, const char *value, const char *folder,
                      GError **error)
{
    return add_build_options(options, (const char *const[]){flag, value, NULL}, folder, error);
}

// `value` is null unless the flag takes one.
static bool add_flag(GPtrArray *options, const char *flag, const char *value, const char *folder,
                     GError **error)
{
    if (value && strcmp(flag, "-Xclang") == 0)
        return is_any_of(harmless_after_xclang, value) ||
               fail_with(error, "'-Xclang %s' is not an OpenCL build option", value);
    if (value && strcmp(flag, "-include") == 0 && is_any_of(clang_headers, value))
        return true;
    for (const char *const *option = include_folders; *option; option++)
        if (g_str_has_prefix(flag, *option))
            return add_words(options, "-I", value ? value : flag + strlen(*option), folder, error);
    if (g_regex_match_simple("^--?std=cl", flag, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        const char *version = strchr(flag, '=') + 1;
        g_autofree char *standard =
            g_strconcat("-cl-std=", version, strlen(version) == strlen("cl") ? "1.0" : "", NULL);
        return add_words(options, standard, NULL, folder, error);
    }
    if (is_any_of(harmless, flag) && !is_any_of(dangerous, flag))
        return true;
    return add_words(options, flag, value, folder, error);
}

// Reads the flag on line `*index`, and steps past it and its value.
static bool read_flag(GPtrArray *options, char **lines, unsigned *index, const char *folder,
                      GError **error)
{
    const char *line = g_strstrip(lines[(*index)++]);
    if (!*line || *line == '#')
        return true;
    g_autofree char *flag = g_strndup(line, strcspn(line, " \t"));
    if (!g_strv_contains(with_a_value, flag))
        return add_flag(options, line, NULL, folder, error);

    // clangd wants the value on the next line, but people write it on the same one.
    g_autofree char *value = g_strstrip(g_strdup(line + strlen(flag)));
    while (!*value && lines[*index]) {
        g_free(value);
        value = g_strstrip(g_strdup(lines[(*index)++]));
    }
    if (!*value)
        return fail_with(error, "'%s' needs a value", flag);
    return add_flag(options, flag, value, folder, error);
}

const CompileFlags *read_compile_flags(const char *path, Arena *arena, GPtrArray *mistakes)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);

    g_autoptr(GError) unreadable = NULL;
    g_auto(GStrv) lines = read_lines(path, &unreadable);
    if (!lines)
        g_ptr_array_add(mistakes, g_strdup(unreadable->message));
    for (unsigned index = 0; lines && lines[index];) {
        unsigned number = index + 1;
        g_autoptr(GError) error = NULL;
        if (!read_flag(options, lines, &index, folder, &error))
            g_ptr_array_add(mistakes, g_strdup_printf("%s:%u: %s", path, number, error->message));
    }

    const char **kept = ARENA_NEW(arena, const char *, options->len + 1);
    for (unsigned i = 0; i < options->len; i++)
        kept[i] = arena_string(arena, options->pdata[i]);
    CompileFlags *flags = ARENA_NEW(arena, CompileFlags, 1);
    *flags = (CompileFlags){arena_string(arena, path), kept};
    return flags;
}
