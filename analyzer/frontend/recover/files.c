// Files that the host supplies: includes on a path that only it knows, and files that it joins.
#include "frontend/recover/repair.h"
#include "source/project.h"
#include "source/project_definitions.h"

enum { MAX_SIBLING_TRIALS = 12 };

static const char *find_in_project(Repair *repair, const char *ending)
{
    ProjectCache *project_cache = repair->project_cache;
    if (!project_cache->files)
        project_cache->files = project_files(repair->unit->sources->main->name);
    g_autofree char *whole_parts = g_strconcat("/", ending, NULL);
    for (unsigned i = 0; i < project_cache->files->len; i++) {
        const char *path = project_cache->files->pdata[i];
        if (g_str_has_suffix(path, whole_parts) &&
            strcmp(path, repair->unit->sources->main->name) != 0)
            return path;
    }
    return NULL;
}

// The name that Clang looked for, or else one that the directive hands to a macro:
// PATH(DIR/name.h).
static char *wanted_file(const Diagnostic *diagnostic, const char *operand)
{
    if (diagnostic->error.missing)
        return g_strdup(diagnostic->error.missing);
    g_autoptr(GRegex) file_name = g_regex_new("[\\w-]+\\.\\w+", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(file_name, operand, 0, &match) ? g_match_info_fetch(match, 0)
                                                        : g_strdup(operand);
}

static void resolve_include(Repair *repair, const Diagnostic *diagnostic, Mention directive)
{
    Tokens tokens = directive.tokens;
    size_t begin = tokens.items[directive.index + 2].begin;
    size_t end = tokens.items[directive_end(tokens, directive.index) - 1].end;
    g_autofree char *operand = g_strndup(directive.file->text + begin, end - begin);
    g_autofree char *wanted = wanted_file(diagnostic, operand);
    g_strdelimit(wanted, "\\", '/');

    // Leading folders are dropped one by one, as the host may lay the files out anew.
    const char *ending = wanted;
    const char *found = find_in_project(repair, ending);
    for (const char *slash; !found && (slash = strchr(ending, '/'));)
        found = find_in_project(repair, ending = slash + 1);
    g_autofree char *quoted = g_strdup_printf("\"%s\"", ending);
    g_autofree char *where = g_strdup_printf("%s:%zu", directive.file->name, begin);
    if (!found || !first_attempt(repair, "include", where)) {
        source_overwrite(directive.file, tokens.items[directive.index].begin, end, "");
        repair->lacks_include = true;
        assume(repair, wanted, diagnostic->error.range, "'%s' is not found, and is taken as empty",
               wanted);
        return;
    }
    if (strlen(quoted) <= end - begin)
        source_overwrite(directive.file, begin, end, quoted);
    char *folder = g_strndup(found, strlen(found) - strlen(ending));
    g_ptr_array_add(repair->unit->folders, folder);
    assume(repair, wanted, diagnostic->error.range, "'%s' is taken from %s", wanted,
           sources_path_to_show(repair->unit->sources, found));
}

bool find_includes(Repair *repair, const GArray *diagnostics)
{
    bool changed = false;
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++) {
        if (!is_kind(diagnostic, DIAG_FILE_NOT_FOUND) &&
            !is_kind(diagnostic, DIAG_EXPECTED_FILE_NAME))
            continue;
        Mention at = mention_at(repair->unit, diagnostic->expansion);
        if (!at.file || !at.tokens.items[at.index].in_directive)
            continue;
        at.index = directive_start(at.tokens, at.index);
        if (at.index + 2 < directive_end(at.tokens, at.index)) {
            resolve_include(repair, diagnostic, at);
            changed = true;
        }
    }
    return changed;
}

const GPtrArray *siblings_of(Repair *repair)
{
    if (!repair->project_cache->siblings)
        repair->project_cache->siblings = project_siblings(repair->unit->sources->main->name);
    return repair->project_cache->siblings;
}

// A file with kernels of its own is likely a program of its own, whose macros are not ours.
static bool offers(const Sibling *sibling, const char *name)
{
    return g_hash_table_contains(sibling->declared, name) ||
           (!sibling->has_kernels && g_hash_table_contains(sibling->macros, name));
}

static unsigned count_missing(Repair *repair, const Sibling *sibling, const GArray *diagnostics,
                              const Diagnostic **first)
{
    unsigned count = 0;
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++) {
        const char *name = missing_name(diagnostic);
        if (name && offers(sibling, name) && !is_defined_name(repair_names(repair), name) &&
            count++ == 0)
            *first = diagnostic;
    }
    return count;
}

// Two programs that define the same things clash, and a host's header wants the system's.
static unsigned count_clashes(const GArray *diagnostics)
{
    unsigned count = 0;
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++) {
        Place place = diagnostic->expansion;
        count += is_kind(diagnostic, DIAG_REDEFINITION) ||
                 is_kind(diagnostic, DIAG_MACRO_ARGUMENT_COUNT) ||
                 (is_kind(diagnostic, DIAG_FILE_NOT_FOUND) && place.file &&
                  place.file->text[place.offset] == '<');
    }
    return count;
}

static bool is_above(const Repair *repair, const char *path)
{
    const char *main = repair->unit->sources->main->name;
    return strrchr(path, '/') - path < strrchr(main, '/') - main;
}

// Where a file goes among those in front: as the host orders them, if that is known, and else
// before the file that needs it. One of the folder above serves all.
static unsigned position_for(const Repair *repair, const Sibling *sibling, const Diagnostic *cause,
                             const GPtrArray *hosts_order)
{
    const GPtrArray *in_front = repair->unit->in_front;
    unsigned rank = 0;
    if (g_ptr_array_find_with_equal_func((GPtrArray *)hosts_order, sibling->name, g_str_equal,
                                         &rank)) {
        unsigned position = 0;
        for (unsigned other = 0; position < in_front->len; position++)
            if (g_ptr_array_find_with_equal_func((GPtrArray *)hosts_order,
                                                 in_front->pdata[position], g_str_equal, &other) &&
                other > rank)
                break;
        return position;
    }
    if (is_above(repair, sibling->name))
        return 0;
    unsigned position = 0;
    while (position < in_front->len &&
           (!cause || cause->expansion.file == repair->unit->sources->main ||
            is_above(repair, in_front->pdata[position])))
        position++;
    return position;
}

static void try_sibling(Repair *repair, const Sibling *sibling, const GArray *before,
                        const GPtrArray *hosts_order)
{
    const Diagnostic *cause = NULL;
    unsigned missing = count_missing(repair, sibling, before, &cause);
    GPtrArray *in_front = repair->unit->in_front;
    unsigned position = position_for(repair, sibling, cause, hosts_order);
    g_ptr_array_insert(in_front, (int)position, g_strdup(sibling->name));
    g_autoptr(GArray) after = repair_parse(repair);
    unsigned still_missing = 0;
    for (unsigned i = 0; after && i < after->len; i++) {
        const char *name = missing_name(&g_array_index(after, Diagnostic, i));
        still_missing += name && offers(sibling, name);
    }
    if (!cause || !after || still_missing >= missing ||
        count_clashes(after) > count_clashes(before)) {
        g_ptr_array_remove_index(in_front, position);
        return;
    }
    g_autofree char *name = g_path_get_basename(sibling->name);
    assume(repair, name, cause->error.range, "'%s' defines '%s', and is put in front of this file",
           name, missing_name(cause));
}

static bool is_included(const Unit *unit, const Sibling *sibling)
{
    return g_hash_table_contains(unit->included, sources_by_name(unit->sources, sibling->name));
}

// The files of the folder above that have this file's ending and no kernels, such as a common.cl.
static GPtrArray *libraries_above(const char *file)
{
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *root = project_root(file);
    GPtrArray *libraries = strcmp(folder, root) != 0 ? project_siblings(folder) : g_ptr_array_new();
    for (unsigned i = libraries->len; i-- > 0;) {
        const Sibling *library = libraries->pdata[i];
        if (library->has_kernels || g_strcmp0(strrchr(library->name, '.'), strrchr(file, '.')) != 0)
            g_ptr_array_remove_index(libraries, i);
    }
    return libraries;
}

// A macro that several files define, each for itself, is one that the host passes to this one. A
// file that offers it, and no code that is missing, has the settings of some other program.
static bool has_others_settings(const GPtrArray *siblings, const Sibling *sibling,
                                const GArray *diagnostics)
{
    enum { SEVERAL = 3 };
    bool has_common_macro = false;
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++) {
        const char *name = missing_name(diagnostic);
        if (!name || !offers(sibling, name))
            continue;
        if (g_hash_table_contains(sibling->declared, name))
            return false;
        unsigned count = 0;
        for (unsigned i = 0; i < siblings->len; i++)
            count += offers(siblings->pdata[i], name);
        has_common_macro |= count >= SEVERAL;
    }
    return has_common_macro;
}

// `only` limits the files to those that it names; it may be null.
static bool join_one_of(Repair *repair, const GPtrArray *siblings, const GArray *diagnostics,
                        GPtrArray *hosts_order, GPtrArray *only)
{
    for (unsigned i = 0; i < siblings->len; i++) {
        const Sibling *sibling = siblings->pdata[i];
        const Diagnostic *cause = NULL;
        if ((!only || g_ptr_array_find_with_equal_func(only, sibling->name, g_str_equal, NULL)) &&
            !is_included(repair->unit, sibling) &&
            count_missing(repair, sibling, diagnostics, &cause) > 0 &&
            (only || !has_others_settings(siblings, sibling, diagnostics)) &&
            first_attempt(repair, "join", sibling->name)) {
            repair->sibling_trials++;
            try_sibling(repair, sibling, diagnostics, hosts_order);
            return true;
        }
    }
    return false;
}

bool join_siblings(Repair *repair, const GArray *diagnostics)
{
    bool misses_names = false;
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++)
        misses_names |= missing_name(diagnostic) != NULL;
    if (!misses_names || repair->sibling_trials >= MAX_SIBLING_TRIALS)
        return false;
    // Only a file that is wrapped as a string can be included by host code.
    const SourceFile *main = repair->unit->sources->main;
    g_autoptr(GPtrArray) order =
        strstr(main->text, "R\"") ? files_joined_before(main->name) : g_ptr_array_new();
    g_autoptr(GPtrArray) above = libraries_above(main->name);
    const GPtrArray *beside = siblings_of(repair);
    return (order->len > 0 && join_one_of(repair, above, diagnostics, order, NULL)) ||
           join_one_of(repair, beside, diagnostics, order, order) ||
           join_one_of(repair, beside, diagnostics, order, NULL) ||
           join_one_of(repair, above, diagnostics, order, NULL);
}
