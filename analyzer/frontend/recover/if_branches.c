// Errors that the choice of another #if branch mends: an #error, and a name that only it defines.
#include "frontend/builds/macro_search.h"
#include "frontend/recover/name_categories.h"
#include "frontend/recover/repair.h"
#include "source/project.h"

enum { MAX_DEFINITIONS_TRIED = 8 };

// One step's view of the conditionals, which is read when it is first needed.
typedef struct {
    Repair *repair;
    Directives *directives;
    bool has_changed;
} Chooser;

static void chooser_clear(Chooser *chooser)
{
    g_clear_pointer(&chooser->directives, directives_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chooser, chooser_clear)

static void keep_choice(Repair *repair, const Macro *macro, Range range)
{
    GArray *macros = repair->choices.macros;
    for (unsigned i = macros->len; i-- > 0;)
        if (strcmp(g_array_index(macros, Choice, i).name, macro->name) == 0)
            g_array_remove_index(macros, i);
    Choice choice = {arena_string(repair->arena, macro->name), macro->choice, range};
    choice.value = macro->choice == macro->name ? choice.name : choice.value;
    if (choice.value)
        g_array_append_val(macros, choice);
}

// Chooses macros that meet these goals and all the earlier ones. What a host would pass comes
// first, then what another driver would define, and last what the code means to define itself.
static bool meet(Chooser *chooser, const Goal *goals, unsigned count, unsigned last_resort)
{
    Repair *repair = chooser->repair;
    if (!chooser->directives)
        chooser->directives = read_directives(repair->unit, repair->settings);
    Directives *directives = chooser->directives;
    GArray *all = repair->choices.goals;
    g_array_append_vals(all, goals, count);
    g_autoptr(GArray) aims = g_array_new(false, false, sizeof(Aim));
    for (unsigned i = 0; i < all->len; i++) {
        Goal goal = g_array_index(all, Goal, i);
        Aim aim = {branch_at(directives, goal.place), goal.wish};
        g_array_append_val(aims, aim);
    }
    const unsigned host = MAY_CHOOSE_HOST | 1 << OWNER_OPENCL_HOST;
    const unsigned owners[] = {host, host | MAY_CHOOSE_COMPILER,
                               host | MAY_CHOOSE_COMPILER | last_resort};
    reset_macros(directives, repair->choices.macros);
    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++) {
        if (choose_macros(directives, aims, (Freedom){owners[i], false, FULL_SEARCH_STEPS}) !=
            SEARCH_FOUND)
            continue;
        Range range = word_range(repair->unit, branch_at(directives, goals->place)->place);
        for (unsigned m = 0; m < directives->macros->len; m++) {
            const Macro *macro = directives->macros->pdata[m];
            if (macro->is_locked)
                keep_choice(repair, macro, range);
            chooser->has_changed |= macro->is_locked;
        }
        return true;
    }
    g_array_set_size(all, all->len - count);
    return false;
}

// The host's macros count as 0 for as long as nothing defines them.
static bool is_division_in_condition(Mention at)
{
    unsigned start = directive_start(at.tokens, at.index);
    return start < at.index && strstr(token_text(at.tokens, start + 1), "if") &&
           token_is_one_of(at.tokens, at.index, "/%");
}

// An #error, or the older way of stray text as all that `#ifndef NAME` holds.
static bool is_guard(Mention at)
{
    if (token_is(at.tokens, at.index, "error") && at.tokens.items[at.index].in_directive)
        return true;
    unsigned end = at.index;
    while (end < at.tokens.count && !at.tokens.items[end].in_directive &&
           !token_is_one_of(at.tokens, end, ";{("))
        end++;
    return token_is(at.tokens, at.index - 2, "ifndef") && token_is(at.tokens, end + 1, "endif");
}

bool satisfy_guards(Repair *repair, const GArray *diagnostics)
{
    g_auto(Chooser) chooser = {.repair = repair};
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++) {
        Mention at = mention_at(repair->unit, diagnostic->expansion);
        if (at.file && is_guard(at))
            meet(&chooser, &(Goal){diagnostic->expansion, WISH_AVOIDED}, 1,
                 1 << OWNER_CODE | 1 << OWNER_FOREIGN);
        else if (at.file && is_division_in_condition(at))
            meet(&chooser, &(Goal){diagnostic->expansion, WISH_NO_DIVISION_BY_ZERO}, 1, 0);
    }
    if (chooser.has_changed)
        return true;

    // What is left of them after a choice of ours is about that choice, not about the file.
    bool changed = false;
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++) {
        Mention at = mention_at(repair->unit, diagnostic->expansion);
        if (!at.file || !token_is(at.tokens, at.index - 1, "#") || !is_guard(at) ||
            is_users_fault(repair, diagnostic))
            continue;
        overwrite_tokens(at.file, at.tokens, at.index - 1, directive_end(at.tokens, at.index), "");
        assume(repair, "#error", diagnostic->error.range, "this #error is passed over");
        changed = true;
    }
    return changed;
}

// A definition is no use if the code that needs it would then be left out.
static bool enable(Chooser *chooser, Mention definition, Place use)
{
    Place place = {definition.file, definition.tokens.items[definition.index].begin};
    const Goal goals[] = {{place, WISH_TAKEN}, {use, WISH_TAKEN}};
    return meet(chooser, goals, G_N_ELEMENTS(goals), 1 << OWNER_CODE);
}

bool enable_defining_branches(Repair *repair, const GArray *diagnostics)
{
    g_auto(Chooser) chooser = {.repair = repair};
    for (const Diagnostic *diagnostic = first_of(diagnostics); diagnostic < end_of(diagnostics);
         diagnostic++) {
        const char *name = missing_name(diagnostic);
        if (!name || !first_attempt(repair, "branch", name))
            continue;
        Place use = diagnostic->expansion;
        const GArray *mentions = mentions_of(repair_names(repair), name);
        for (unsigned i = 0, tried = 0; i < mentions->len && tried < MAX_DEFINITIONS_TRIED; i++) {
            Mention at = g_array_index(mentions, Mention, i);
            const Token *token = &at.tokens.items[at.index];
            if (!token->is_inactive || !looks_like_definition(at) ||
                (at.file == use.file && token->begin > use.offset))
                continue;
            tried++;
            if (enable(&chooser, at, use))
                break;
        }
    }
    return chooser.has_changed;
}

// The first error about a name that a file of the #include directive defines.
static const Diagnostic *mended_by_include(Repair *repair, Mention include,
                                           const GArray *diagnostics)
{
    size_t begin = include.tokens.items[include.index].end;
    size_t end = include.tokens.items[directive_end(include.tokens, include.index) - 1].end;
    g_autofree char *operand = g_strndup(include.file->text + begin, end - begin);
    g_auto(GStrv) parts = g_strsplit_set(operand, " \t\"<>()/,", -1);
    const GPtrArray *siblings = siblings_of(repair);
    for (unsigned i = 0; i < siblings->len; i++) {
        const Sibling *sibling = siblings->pdata[i];
        if (!g_strv_contains((const char *const *)parts, strrchr(sibling->name, '/') + 1))
            continue;
        for (const Diagnostic *error = first_of(diagnostics); error < end_of(diagnostics);
             error++) {
            const char *name = missing_name(error);
            if (name && (g_hash_table_contains(sibling->macros, name) ||
                         g_hash_table_contains(sibling->declared, name)))
                return error;
        }
    }
    return NULL;
}

bool enable_includes(Repair *repair, const GArray *diagnostics)
{
    g_auto(Chooser) chooser = {.repair = repair};
    const GArray *includes = mentions_of(repair_names(repair), "include");
    for (unsigned i = 0; i < includes->len && !chooser.has_changed; i++) {
        Mention at = g_array_index(includes, Mention, i);
        if (!at.tokens.items[at.index].is_inactive || !token_is(at.tokens, at.index - 1, "#"))
            continue;
        const Diagnostic *cause = mended_by_include(repair, at, diagnostics);
        if (cause)
            enable(&chooser, at, cause->expansion);
    }
    return chooser.has_changed;
}

// The number that makes a real name of `stem`, such as UNROLL2 or float4.
static const char *number_for(Repair *repair, const char *stem)
{
    static const char *const numbers[] = {"4", "2", "1"};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        g_autofree char *whole = g_strconcat(stem, numbers[i], NULL);
        if (is_defined_name(repair_names(repair), whole) ||
            is_type_name(repair_names(repair), whole) ||
            g_hash_table_contains(builtin_names(), whole))
            return numbers[i];
    }
    return NULL;
}

// Token pasting makes UNROLLCOUNT of UNROLL and COUNT, for as long as COUNT is no number.
bool number_pasted_names(Repair *repair, const GArray *diagnostics)
{
    Names *names = repair_names(repair);
    unsigned chosen = repair->choices.macros->len;
    for (const Diagnostic *error = first_of(diagnostics); error < end_of(diagnostics); error++) {
        const char *name = missing_name(error);
        if (!name || mentions_of(names, name)->len > 0)
            continue;
        for (const char *tail = name + 1; *name && *tail; tail++) {
            const Choice *earlier = find_choice(&repair->choices, tail);
            if (mentions_of(names, tail)->len == 0 || is_defined_name(names, tail) ||
                (earlier && earlier->value != earlier->name))
                continue;
            g_autofree char *stem = g_strndup(name, (size_t)(tail - name));
            Choice choice = {arena_string(repair->arena, tail), number_for(repair, stem),
                             error->error.range};
            if (choice.value) {
                g_ptr_array_remove(repair->prelude_entries, find_prelude_entry(repair, tail));
                g_array_append_val(repair->choices.macros, choice);
                break;
            }
        }
    }
    return repair->choices.macros->len > chosen;
}
