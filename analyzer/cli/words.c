#include "cli/words.h"

#include "cllint/error.h"
#include "source/build_options.h"

#include <string.h>

static const char white_space[] = " \t\r\n";

// How many words the path or option that starts with `word` takes: 1, 2, or 0 if it is neither.
static unsigned own_words(const char *word, const GOptionEntry *entries)
{
    if (word[0] != '-' || word[1] == '\0')
        return 1;
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    bool has_value = strchr(word, '=') != NULL;
    for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
        if (word[1] == entry->short_name && word[2] == '\0')
            return 1;
        if (word[1] == '-' && strcmp(name + 2, entry->long_name) == 0)
            return entry->arg == G_OPTION_ARG_NONE || has_value ? 1 : 2;
    }
    return 0;
}

// Host programs keep their build options in one string, which users can paste as it is.
static bool split_build_string(const char *text, GStrvBuilder *build, GError **error)
{
    if (text[strspn(text, white_space)] == '\0')
        return true;
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, NULL))
        return fail_with(error, "cannot split the build options '%s': check their quotes", text);
    g_strv_builder_addv(build, (const char **)words);
    return true;
}

static bool add_trailing_words(const char *const *words, GStrvBuilder *build, GError **error)
{
    if (words[0] && !words[1] && (!*words[0] || strpbrk(words[0], white_space)))
        return split_build_string(words[0], build, error);
    g_strv_builder_addv(build, (const char **)words);
    return true;
}

bool separate_words(const char *const *words, const GOptionEntry *entries, GStrvBuilder *own,
                    GStrvBuilder *build, GError **error)
{
    while (*words) {
        if (strcmp(*words, "--") == 0)
            return add_trailing_words(words + 1, build, error);
        unsigned own_count = own_words(*words, entries);
        unsigned count = own_count ? own_count : build_option_words(*words);
        if (count == 0)
            return fail_with(error, "unknown option '%s' (--help shows them all)", *words);
        if (count == 2 && !words[1])
            return fail_with(error, "option '%s' needs a value", *words);
        for (; count > 0; count--)
            g_strv_builder_add(own_count ? own : build, *words++);
    }
    return true;
}
