// Tells the user's mistakes from what the host would supply, and from what our guesses broke.
#include "frontend/repair.h"

// One letter added, dropped or changed, or two neighbours swapped; letter case alone is no edit.
static bool is_one_edit_apart(const char *a, const char *b)
{
    // Among names of one or two letters, every name is near some other.
    if (MAX(strlen(a), strlen(b)) < 3 || g_ascii_strcasecmp(a, b) == 0)
        return false;
    for (; *a && *a == *b; a++)
        b++;
    if ((*a && strcmp(a + 1, b) == 0) || (*b && strcmp(a, b + 1) == 0))
        return true;
    return *a && *b &&
           (strcmp(a + 1, b + 1) == 0 ||
            (a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0));
}

static bool is_visible(Unit *unit, const GArray *declarations, Place use)
{
    for (unsigned i = 0; i < declarations->len; i++) {
        CXCursor owner = clang_getCursorSemanticParent(g_array_index(declarations, CXCursor, i));
        if (owner.kind != CXCursor_FunctionDecl)
            return true;
        CXSourceRange extent = clang_getCursorExtent(owner);
        Place begin = expansion_place(unit, clang_getRangeStart(extent));
        if (begin.file == use.file && begin.offset <= use.offset &&
            use.offset <= expansion_place(unit, clang_getRangeEnd(extent)).offset)
            return true;
    }
    return false;
}

// The first in the alphabet, so that the answer does not depend on the table's order.
static const char *near_name(Repair *repair, GHashTable *table, const char *name, const Place *use)
{
    const char *best = NULL;
    GHashTableIter names;
    g_hash_table_iter_init(&names, table);
    for (void *other, *value; g_hash_table_iter_next(&names, &other, &value);)
        if (is_one_edit_apart(name, other) && (!best || strcmp(other, best) < 0) &&
            (!use || is_visible(repair->unit, value, *use)))
            best = other;
    return best;
}

const char *intended_name(Repair *repair, const char *name, Place use)
{
    static const char *const keywords[] = {
        "kernel", "__kernel", "global", "__global", "local",    "__local", "constant", "__constant",
        "const",  "restrict", "return", "void",     "unsigned", "float",   "double",   "int",
        "uint",   "short",    "long",   "char",     "size_t",   "while",   "break",    "continue"};
    Names *names = repair_names(repair);
    if (mentions_of(names, name)->len != 1 || g_hash_table_contains(builtin_names(repair), name))
        return NULL;
    const char *near = near_name(repair, names->declared, name, &use);
    if (!near)
        near = near_name(repair, names->macros, name, NULL);
    if (!near)
        near = near_name(repair, builtin_names(repair), name, NULL);
    for (size_t i = 0; !near && i < G_N_ELEMENTS(keywords); i++)
        if (is_one_edit_apart(name, keywords[i]))
            near = keywords[i];
    return near;
}

static const char *intended_in(Repair *repair, const Diagnostic *diagnostic)
{
    const char *name = missing_name(diagnostic, repair->unit->scratch);
    return name ? intended_name(repair, name, diagnostic->expansion) : NULL;
}

void suggest_spelling(Repair *repair, Diagnostic *diagnostic)
{
    const char *intended = intended_in(repair, diagnostic);
    if (intended)
        diagnostic->error.message = arena_printf(repair->arena, "%s; did you mean '%s'?",
                                                 diagnostic->error.message, intended);
}

bool rests_on_guess(Repair *repair, Place place)
{
    g_autoptr(GHashTable) words = words_around(repair_names(repair), place);
    for (unsigned i = 0; i < repair->supplies->len; i++) {
        const Supply *supply = repair->supplies->pdata[i];
        if (supply->kind != SUPPLY_KNOWN && g_hash_table_contains(words, supply->name))
            return true;
    }
    return false;
}

// Code that we know nothing of may declare any name.
static bool lacks_declarations(const Repair *repair)
{
    for (unsigned i = 0; i < repair->supplies->len; i++)
        if (((const Supply *)repair->supplies->pdata[i])->kind == SUPPLY_SYNTAX)
            return true;
    return repair->lacks_include;
}

static bool was_there_before_guessing(const Repair *repair, const Diagnostic *diagnostic)
{
    if (!repair->first_diagnostics)
        return false;
    for (const Diagnostic *earlier = first_of(repair->first_diagnostics);
         earlier < end_of(repair->first_diagnostics); earlier++)
        if (earlier->written.file == diagnostic->written.file &&
            earlier->written.offset == diagnostic->written.offset &&
            strcmp(earlier->error.message, diagnostic->error.message) == 0)
            return true;
    return false;
}

bool is_users_fault(Repair *repair, const Diagnostic *diagnostic)
{
    if (diagnostic->is_certain)
        return true;
    if (!has_guessed(repair))
        return !repair->settings->may_guess || has_effort_left(repair);
    if (missing_name(diagnostic, repair->unit->scratch)) {
        if (lacks_declarations(repair) || !has_effort_left(repair))
            return false;
        if (intended_in(repair, diagnostic))
            return true;
    }
    Place place = diagnostic->expansion;
    return was_there_before_guessing(repair, diagnostic) && !rests_on_guess(repair, place);
}
