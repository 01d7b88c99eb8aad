// Everything that decides how one file is linted.
#pragma once

#include "cllint/device.h"
#include "cllint/rule.h"

#include <glib.h>

// What the user states about a launch. A size that is not stated is all zeros.
typedef struct {
    unsigned local_size[3];
    uint64_t global_size[3];
    GHashTable *assumed;   // the name of a scalar argument or of a macro, to its value as text
    GPtrArray *conditions; // that the launch meets, as text that base/condition.h reads
} LaunchSettings;

enum { MAX_HOST_ARGUMENTS = 64 };

typedef struct {
    bool has_number;
    int64_t number;
    bool is_buffer;
    // Of the buffers, or of the local memory. The least is 0 if some are unknown.
    uint64_t least_bytes, most_bytes;
} HostArgument;

// What holds for every launch of a kernel that host code makes. What the user states comes first.
typedef struct {
    unsigned local_size[3];
    uint64_t global_size[3];
    HostArgument arguments[MAX_HOST_ARGUMENTS];
    size_t argument_count;
} HostFacts;

// What the user states about rules. Both tables are by Rule, and lack a rule left to its default.
typedef struct {
    GHashTable *enabled;
    GHashTable *severities;
} RuleSettings;

typedef struct {
    GPtrArray *build_options; // checked, in the form that the compiler takes
    RuleSettings rules;
    GHashTable *kernel_rules; // RuleSettings by kernel name; what they state comes first
    Severity fail_on;
    bool never_fail;
    const Device *device;
    LaunchSettings launch;
    GHashTable *kernel_launches; // LaunchSettings by kernel name; what they state comes first
    GHashTable *host_facts;      // HostFacts by kernel name
    GPtrArray *files_in_front;   // absolute paths of files that the host joins before this one
    GHashTable *unsaved_texts;   // GString by absolute path, read in place of the file; borrowed
    bool knows_host;             // host code has had its say in the options and the facts
    bool wants_fixes;            // checking them costs a parse, so only for those who use them
    struct FixTrial *fix_trial;  // if set, its fixes are checked in place of those of the findings
    bool may_guess;              // whether what the host supplies may be guessed
    bool shows_withheld;         // withheld findings stay in the report, marked as such
    bool dumps_flat_code;
    bool device_is_stated;            // so no build gets the macros of another
    const GPtrArray *sibling_options; // of all the stated builds of the file, or null; borrowed
    const GPtrArray *kernel_files;    // the paths of those that the run lints, or null; borrowed
    const char *baseline;             // the absolute path of the configured one, or null; interned
    bool findings_suffice; // so the model may lack what no rule would read, such as needs
} Settings;

Settings *settings_new(void);
// The copy has build options and host facts of its own, and shares the rest.
Settings *settings_copy(const Settings *settings);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

// Where to state something about `kernel`, or about the whole file if that is null.
LaunchSettings *settings_edit_launch(Settings *settings, const char *kernel);
RuleSettings *settings_edit_rules(Settings *settings, const char *kernel);

// `kernel` is null for what stands outside kernels.
bool settings_rule_is_enabled(const Settings *settings, const char *kernel, const Rule *rule);
Severity settings_severity(const Settings *settings, const char *kernel, const Rule *rule,
                           Severity usual);

// The sizes that hold for a kernel; `assumed` and `conditions` are those of the file.
LaunchSettings settings_launch(const Settings *settings, const char *kernel);

// Null if nothing is assumed. `kernel` is null for the whole file.
const char *settings_assumed_value(const Settings *settings, const char *kernel, const char *name);
