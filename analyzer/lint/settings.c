#include "cllint/settings.h"

#include "cllint/error.h"

#include <string.h>

static void free_launch(void *launch)
{
    g_hash_table_unref(((LaunchSettings *)launch)->assumed);
    g_free(launch);
}

Settings *settings_new(void)
{
    Settings *settings = g_new0(Settings, 1);
    settings->build_options = g_ptr_array_new_with_free_func(g_free);
    settings->rule_enabled = g_hash_table_new(NULL, NULL);
    settings->device = device_default();
    settings->launch.assumed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    settings->kernel_launches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_launch);
    settings->files_in_front = g_ptr_array_new_with_free_func(g_free);
    settings->may_guess = true;
    return settings;
}

void settings_free(Settings *settings)
{
    g_ptr_array_unref(settings->build_options);
    g_hash_table_unref(settings->rule_enabled);
    g_hash_table_unref(settings->launch.assumed);
    g_hash_table_unref(settings->kernel_launches);
    g_ptr_array_unref(settings->files_in_front);
    g_free(settings);
}

bool settings_enable_rules(Settings *settings, const char *names, bool enabled, GError **error)
{
    g_auto(GStrv) list = g_strsplit(names, ",", -1);
    for (char **item = list; *item; item++) {
        const char *name = g_strstrip(*item);
        bool all = strcmp(name, "all") == 0;
        if (*name && !all && !rule_find(name))
            return fail_with(error, "unknown rule '%s' (--list-rules shows them all)", name);
        for (size_t i = 0; i < rule_count; i++)
            if (all || strcmp(all_rules[i]->name, name) == 0)
                g_hash_table_insert(settings->rule_enabled, (void *)all_rules[i],
                                    GINT_TO_POINTER(enabled));
    }
    return true;
}

bool settings_rule_is_enabled(const Settings *settings, const Rule *rule)
{
    void *enabled = NULL;
    if (g_hash_table_lookup_extended(settings->rule_enabled, rule, NULL, &enabled))
        return GPOINTER_TO_INT(enabled);
    return !rule->off_by_default;
}

LaunchSettings settings_launch(const Settings *settings, const char *kernel)
{
    LaunchSettings launch = settings->launch;
    const LaunchSettings *own = g_hash_table_lookup(settings->kernel_launches, kernel);
    if (own && own->local_size[0])
        memcpy(launch.local_size, own->local_size, sizeof launch.local_size);
    if (own && own->global_size[0])
        memcpy(launch.global_size, own->global_size, sizeof launch.global_size);
    return launch;
}

const char *settings_assumed_value(const Settings *settings, const char *kernel, const char *name)
{
    const LaunchSettings *own =
        kernel ? g_hash_table_lookup(settings->kernel_launches, kernel) : NULL;
    const char *value = own ? g_hash_table_lookup(own->assumed, name) : NULL;
    return value ? value : g_hash_table_lookup(settings->launch.assumed, name);
}
