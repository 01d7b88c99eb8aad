#include "cli/options.h"

#include "cli/console.h"
#include "cli/words.h"
#include "cllint/error.h"
#include "source/build_options.h"
#include "source/launch_values.h"

#include <string.h>

static const char help_summary[] =
    "Check how OpenCL kernels use their arguments and memory.\n"
    "A PATH is a file, a folder to search, or - for standard input. The default is\n"
    "the current folder.";

static const char help_description[] =
    "Build options, given directly or after --:\n"
    "  -D NAME[=VALUE], -U NAME, -I FOLDER, -include FILE, -cl-std=VERSION, and the\n"
    "  other options of clBuildProgram. A single word after -- may hold them all.\n"
    "\n"
    "Exit status: 0 for no findings at or above --fail-on, 1 for some, and 2 for bad\n"
    "usage or an input that could not be read.";

static gboolean set_format(const char *option, const char *value, Options *options, GError **error)
{
    options->format = format_find(value);
    return options->format || fail_with(error, "%s takes text or json, not '%s'", option, value);
}

static gboolean set_color(const char *option, const char *value, Options *options, GError **error)
{
    if (strcmp(value, "auto") == 0)
        options->color = console_wants_color();
    else if (strcmp(value, "always") == 0)
        options->color = true;
    else if (strcmp(value, "never") == 0)
        options->color = false;
    else
        return fail_with(error, "%s takes auto, always or never, not '%s'", option, value);
    return true;
}

static gboolean set_fail_on(const char *option, const char *value, Options *options, GError **error)
{
    options->never_fail = strcmp(value, "never") == 0;
    return options->never_fail || severity_from_name(value, &options->fail_on) ||
           fail_with(error, "%s takes note, warning, error or never, not '%s'", option, value);
}

static gboolean choose_rules(const char *option, const char *value, Options *options,
                             GError **error)
{
    return settings_enable_rules(options->settings, value, strcmp(option, "--enable") == 0, error);
}

static gboolean set_device(const char *option G_GNUC_UNUSED, const char *value, Options *options,
                           GError **error)
{
    options->settings->device = device_find(value);
    return options->settings->device ||
           fail_with(error, "unknown device '%s' (--list-devices shows them all)", value);
}

static gboolean set_local_size(const char *option, const char *value, Options *options,
                               GError **error)
{
    return read_local_size(&options->settings->launch, option, value, error);
}

static gboolean set_global_size(const char *option, const char *value, Options *options,
                                GError **error)
{
    return read_global_size(&options->settings->launch, option, value, error);
}

static gboolean assume(const char *option, const char *value, Options *options, GError **error)
{
    return read_assumed_value(&options->settings->launch, option, value, error);
}

static gboolean set_rule_to_explain(const char *option G_GNUC_UNUSED, const char *value,
                                    Options *options, GError **error)
{
    options->rule_to_explain = rule_find(value);
    return options->rule_to_explain ||
           fail_with(error, "unknown rule '%s' (--list-rules shows them all)", value);
}

static gboolean set_stdin_filename(const char *option, const char *value, Options *options,
                                   GError **error)
{
    g_free(options->stdin_filename);
    options->stdin_filename = g_strdup(value);
    return *value || fail_with(error, "%s needs a name", option);
}

// Values are taken as file names are, as bytes, so that the locale does not matter.
#define WITH_VALUE(name, value, callback, help) \
    {name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, (void *)(callback), help, value}
#define SWITCH(name, letter, field, help) {name, letter, 0, G_OPTION_ARG_NONE, field, help, NULL}

// A table that ends in an empty entry, and whose switches write to `options`.
static GOptionEntry *new_entries(Options *options)
{
    const GOptionEntry entries[] = {
        SWITCH("arguments", 0, &options->show_arguments, "Show how each kernel uses its arguments"),
        WITH_VALUE("format", "FORMAT", set_format, "text (default) or json"),
        WITH_VALUE("color", "WHEN", set_color, "auto (default), always or never"),
        WITH_VALUE("enable", "RULES", choose_rules, "Run these rules (comma-separated, or all)"),
        WITH_VALUE("disable", "RULES", choose_rules, "Leave these rules out"),
        WITH_VALUE("fail-on", "SEVERITY", set_fail_on, "note, warning (default), error or never"),
        WITH_VALUE("device", "NAME", set_device, "The device to count costs for"),
        WITH_VALUE("local-size", "X[,Y[,Z]]", set_local_size, "The size of a work-group"),
        WITH_VALUE("global-size", "X[,Y[,Z]]", set_global_size, "The size of the launch"),
        WITH_VALUE("assume", "NAME=VALUE", assume, "The value of a scalar argument or macro"),
        SWITCH("no-guess", 0, &options->no_guess, "Guess nothing that the host supplies"),
        SWITCH("list-devices", 0, &options->list_devices, "List the devices"),
        WITH_VALUE("stdin-filename", "PATH", set_stdin_filename,
                   "Treat standard input as this file"),
        SWITCH("list-rules", 0, &options->list_rules, "List the rules"),
        WITH_VALUE("explain", "RULE", set_rule_to_explain, "Describe a rule, with examples"),
        SWITCH("help", 'h', &options->show_help, "Show this help"),
        SWITCH("version", 0, &options->show_version, "Show the version"),
        G_OPTION_ENTRY_NULL,
    };
    return g_memdup2(entries, sizeof entries);
}

static GOptionContext *new_context(const GOptionEntry *entries, Options *options)
{
    g_set_prgname("cllint");
    GOptionGroup *group = g_option_group_new("cllint", "", "", options, NULL);
    g_option_group_add_entries(group, entries);
    GOptionContext *context = g_option_context_new("[PATH...] [-- BUILD-OPTIONS]");
    g_option_context_set_main_group(context, group);
    g_option_context_set_summary(context, help_summary);
    g_option_context_set_description(context, help_description);
    g_option_context_set_help_enabled(context, false); // GLib's own would exit
    return context;
}

void append_help(GString *out)
{
    Options unused = {0};
    g_autofree GOptionEntry *entries = new_entries(&unused);
    g_autoptr(GOptionContext) context = new_context(entries, &unused);
    g_autofree char *help = g_option_context_get_help(context, true, NULL);
    g_string_append(out, help);
}

static bool read_words(Options *options, const char *const *words, GError **error)
{
    g_autofree GOptionEntry *entries = new_entries(options);
    g_autoptr(GOptionContext) context = new_context(entries, options);
    g_autoptr(GStrvBuilder) own = g_strv_builder_new();
    g_autoptr(GStrvBuilder) build = g_strv_builder_new();
    g_strv_builder_add(own, g_get_prgname());
    if (!separate_words(words, entries, own, build, error))
        return false;

    g_auto(GStrv) own_words = g_strv_builder_end(own);
    g_auto(GStrv) build_words = g_strv_builder_end(build);
    if (!g_option_context_parse_strv(context, &own_words, error))
        return false;
    options->settings->may_guess = !options->no_guess;
    options->paths = g_strdupv(own_words[1] ? own_words + 1 : (char *[]){(char *)".", NULL});
    if (options->stdin_filename && !g_strv_contains((const char *const *)options->paths, "-"))
        return fail_with(error, "--stdin-filename needs '-' among the paths");
    return add_build_options(options->settings->build_options, (const char *const *)build_words,
                             NULL, error);
}

Options *options_parse(const char *const *words, GError **error)
{
    g_autoptr(Options) options = g_new0(Options, 1);
    options->settings = settings_new();
    options->format = &text_format;
    options->color = console_wants_color();
    options->fail_on = SEVERITY_WARNING;
    return read_words(options, words, error) ? g_steal_pointer(&options) : NULL;
}

void options_free(Options *options)
{
    g_strfreev(options->paths);
    g_free(options->stdin_filename);
    settings_free(options->settings);
    g_free(options);
}
