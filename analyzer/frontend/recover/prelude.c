// The record of what was supplied and guessed, written once for Clang and once for the user.
#include "frontend/recover/repair.h"

// The types of stand-ins are guesses, so a mismatch between pointers to them means nothing.
static const char prelude_start[] =
    "#pragma clang system_header\n"
    "#pragma OPENCL EXTENSION cl_clang_storage_class_specifiers : enable\n"
    "#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable\n";
static const char prelude_end[] =
    "#pragma OPENCL EXTENSION cl_clang_storage_class_specifiers : disable\n"
    "#pragma OPENCL EXTENSION __cl_clang_variadic_functions : disable\n";
static const char leniency[] =
    "#pragma clang diagnostic ignored \"-Wincompatible-pointer-types\"\n";

PreludeEntry *find_prelude_entry(const Repair *repair, const char *name)
{
    for (unsigned i = 0; i < repair->prelude_entries->len; i++)
        if (strcmp(((PreludeEntry *)repair->prelude_entries->pdata[i])->name, name) == 0)
            return repair->prelude_entries->pdata[i];
    return NULL;
}

PreludeEntry *add_prelude_entry(Repair *repair, const char *name, EntryKind kind, Range range)
{
    PreludeEntry *entry = ARENA_NEW(repair->arena, PreludeEntry, 1);
    *entry =
        (PreludeEntry){.name = arena_string(repair->arena, name), .kind = kind, .range = range};
    g_ptr_array_add(repair->prelude_entries, entry);
    return entry;
}

void add_candidate(Repair *repair, PreludeEntry *entry, const char *meaning, const char *format,
                   ...)
{
    va_list values;
    va_start(values, format);
    if (entry->candidate_count < MAX_CANDIDATES)
        entry->candidates[entry->candidate_count++] =
            (CandidateDefinition){arena_vprintf(repair->arena, format, values), meaning};
    va_end(values);
}

void assume(Repair *repair, const char *name, Range range, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    Assumption assumption = {arena_string(repair->arena, name),
                             arena_vprintf(repair->arena, format, values), range};
    va_end(values);
    g_array_append_val(repair->assumptions, assumption);
}

void write_prelude(Repair *repair)
{
    GString *prelude = g_string_truncate(repair->unit->prelude, 0);
    const GArray *macros = repair->choices.macros;
    if (macros->len == 0 && repair->prelude_entries->len == 0)
        return;
    g_string_append(prelude, prelude_start);
    for (unsigned i = 0; i < macros->len; i++) {
        const Choice *choice = &g_array_index(macros, Choice, i);
        if (choice == find_choice(&repair->choices, choice->name))
            g_string_append_printf(prelude, "#define %s %s\n", choice->name, choice->value);
    }
    bool has_types = false;
    for (unsigned i = 0; i < repair->prelude_entries->len; i++) {
        const PreludeEntry *entry = repair->prelude_entries->pdata[i];
        g_string_append_printf(prelude, "%s\n", entry->candidates[0].text);
        has_types |= entry->kind == ENTRY_TYPE;
    }
    g_string_append(prelude, prelude_end);
    g_string_append(prelude, has_types ? leniency : "");
}

bool has_guessed(const Repair *repair)
{
    for (unsigned i = 0; i < repair->prelude_entries->len; i++)
        if (((const PreludeEntry *)repair->prelude_entries->pdata[i])->kind != ENTRY_KNOWN)
            return true;
    return repair->assumptions->len > 0 || repair->choices.macros->len > 0;
}

void list_assumptions(Repair *repair, GArray *assumptions)
{
    g_array_append_vals(assumptions, repair->assumptions->data, repair->assumptions->len);
    for (unsigned i = 0; i < repair->prelude_entries->len; i++) {
        const PreludeEntry *entry = repair->prelude_entries->pdata[i];
        if (!entry->candidates[0].meaning)
            continue;
        Assumption assumption = {entry->name,
                                 arena_printf(repair->arena,
                                              "'%s' is not defined, and is taken for %s",
                                              entry->name, entry->candidates[0].meaning),
                                 entry->range};
        g_array_append_val(assumptions, assumption);
    }
    for (unsigned i = 0; i < repair->choices.macros->len; i++) {
        const Choice *choice = &g_array_index(repair->choices.macros, Choice, i);
        if (choice != find_choice(&repair->choices, choice->name) ||
            find_prelude_entry(repair, choice->name))
            continue;
        bool is_plain = choice->value == choice->name || strcmp(choice->value, "1") == 0;
        Assumption assumption = {choice->name,
                                 arena_printf(repair->arena, "compiled as if with -D%s%s%s",
                                              choice->name, is_plain ? "" : "=",
                                              is_plain ? "" : choice->value),
                                 choice->range};
        g_array_append_val(assumptions, assumption);
    }
}

static bool is_missing(Repair *repair, const char *name, const GArray *diagnostics)
{
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++)
        if (g_strcmp0(missing_name(diagnostic), name) == 0)
            return true;
    // A name that only conditions use causes no error.
    Names *names = repair_names(repair);
    const GArray *mentions = mentions_of(names, name);
    for (unsigned i = 0; i < mentions->len && !is_defined_name(names, name); i++) {
        Mention mention = g_array_index(mentions, Mention, i);
        unsigned start = directive_start(mention.tokens, mention.index);
        if (start < mention.index && strstr(token_text(mention.tokens, start + 1), "if"))
            return true;
    }
    return false;
}

bool define_assumed_values(Repair *repair, const GArray *diagnostics)
{
    GHashTable *assumed = repair->settings->launch.assumed;
    g_autoptr(GList) names =
        assumed ? g_list_sort(g_hash_table_get_keys(assumed), (GCompareFunc)strcmp) : NULL;
    bool changed = false;
    for (GList *item = names; item; item = item->next) {
        const char *name = item->data;
        if (find_prelude_entry(repair, name) || !is_missing(repair, name, diagnostics) ||
            g_hash_table_contains(repair_names(repair)->declared, name))
            continue;
        add_candidate(repair, add_prelude_entry(repair, name, ENTRY_KNOWN, (Range){0}), NULL,
                      "#define %s %s", name, settings_assumed_value(repair->settings, NULL, name));
        changed = true;
    }
    return changed;
}
