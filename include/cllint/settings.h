// Everything that decides how one file is linted.
#pragma once

#include "cllint/device.h"
#include "cllint/rule.h"

#include <glib.h>

typedef struct {
    GPtrArray *build_options; // checked, in the form that the compiler takes
    GHashTable *rule_enabled; // by Rule, where that differs from the rule's default
    const Device *device;
} Settings;

Settings *settings_new(void);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

// `names` is a comma-separated list of rules, in which "all" stands for every rule.
bool settings_enable_rules(Settings *settings, const char *names, bool enabled, GError **error);
bool settings_rule_is_enabled(const Settings *settings, const Rule *rule);
