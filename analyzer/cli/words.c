#include "cli/words.h"

#include "cllint/error.h"
#include "source/build_options.h"

#include <string.h>

static const char white_space[] = " \t\r\n";

static const GOptionEntry *find_entry(const GOptionEntry *entries, const char *word)
{
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
        bool is_short = word[1] == entry->short_name && word[2] == '\0';
        if (is_short || (word[1] == '-' && strcmp(name + 2, entry->long_name) == 0))
            return entry;
    }
    return NULL;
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

// Returns how many words the option took, or 0 if it is wrong.
static unsigned add_option(const char *const *words, const GOptionEntry *entry, GStrvBuilder *list,
                           GError **error)
{
    bool is_switch = entry && entry->arg == G_OPTION_ARG_NONE;
    bool has_value = strchr(words[0], '=') != NULL;
    unsigned count = !entry ? build_option_words(words[0]) : is_switch || has_value ? 1 : 2;
    if (count == 0)
        return fail_with(error, "unknown option '%s' (--help shows them all)", words[0]);
    if (is_switch && has_value)
        return fail_with(error, "option '--%s' takes no value", entry->long_name);
    if (count == 2 && !words[1])
        return fail_with(error, "option '%s' needs a value", words[0]);
    for (unsigned i = 0; i < count; i++)
        g_strv_builder_add(list, words[i]);
    return count;
}

bool separate_words(const char *const *words, const GOptionEntry *entries, GStrvBuilder *own,
                    GStrvBuilder *build, GError **error)
{
    while (*words) {
        const char *word = *words;
        if (strcmp(word, "--") == 0)
            return add_trailing_words(words + 1, build, error);
        if (word[0] != '-' || word[1] == '\0') {
            g_strv_builder_add(own, *words++);
            continue;
        }
        const GOptionEntry *entry = find_entry(entries, word);
        unsigned count = add_option(words, entry, entry ? own : build, error);
        if (count == 0)
            return false;
        words += count;
    }
    return true;
}
