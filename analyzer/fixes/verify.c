// Nearly all fixes compile, so they are tried at once, and halved only on a new diagnostic. The
// safe ones go first, as they must hold without the others.
#include "fixes/verify.h"

#include "fixes/splices.h"
#include "frontend/build.h"
#include "source/lexemes.h"

// Counted in bytes, so that results do not vary with the load. Fixes left untried are dropped.
enum { EFFORT_OF_EMPTY_PARSE = 30000, MAX_EFFORT = 48 << 20 };

typedef struct {
    const Sources *sources;
    const GPtrArray *builds;
    GHashTable *fallbacks;
    GPtrArray *baselines; // the diagnostics of each build, without edits
    GPtrArray *fixes;     // those that have passed, followed by those on trial
    size_t effort;
} Verifier;

static GHashTable *new_array_table(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
}

static GArray *splices_for(GHashTable *table, const SourceFile *file)
{
    if (!g_hash_table_contains(table, file))
        g_hash_table_insert(table, (void *)file, g_array_new(false, false, sizeof(Splice)));
    return g_hash_table_lookup(table, file);
}

// False if the fix overlaps another.
static bool add_splices(const Sources *sources, const Fix *fix, GHashTable *table)
{
    for (size_t i = 0; i < fix->edit_count; i++) {
        const SourceFile *file = sources_by_path(sources, fix->edits[i].range.path);
        GArray *splices = splices_for(table, file);
        Splice splice = splice_of(file, &fix->edits[i]);
        if (!splice_fits(splices, splice))
            return false;
        splice_add(splices, splice);
    }
    return true;
}

static bool has_news(GHashTable *before, GHashTable *after)
{
    GHashTableIter entries;
    void *key = NULL;
    void *count = NULL;
    for (g_hash_table_iter_init(&entries, after); g_hash_table_iter_next(&entries, &key, &count);) {
        const unsigned *earlier = g_hash_table_lookup(before, key);
        if (!earlier || *(unsigned *)count > *earlier)
            return true;
    }
    return false;
}

static bool compiles_as_before(Verifier *verifier)
{
    if (verifier->effort > MAX_EFFORT)
        return false;
    g_autoptr(GHashTable) splices = new_array_table();
    for (unsigned i = 0; i < verifier->fixes->len; i++)
        if (!add_splices(verifier->sources, verifier->fixes->pdata[i], splices))
            return false;
    for (unsigned i = 0; i < verifier->builds->len; i++) {
        const Build *build = verifier->builds->pdata[i];
        verifier->effort += EFFORT_OF_EMPTY_PARSE + build_size(build);
        g_autoptr(GHashTable) after = build_diagnostics(build, verifier->sources, splices);
        if (!after || has_news(verifier->baselines->pdata[i], after))
            return false;
    }
    return true;
}

static void try_findings(Verifier *verifier, Finding **findings, unsigned count)
{
    if (count == 0)
        return;
    int passed = (int)verifier->fixes->len;
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(verifier->fixes, (void *)findings[i]->fix);
    if (compiles_as_before(verifier))
        return;
    g_ptr_array_set_size(verifier->fixes, passed);
    if (count > 1) {
        try_findings(verifier, findings, count / 2);
        try_findings(verifier, findings + count / 2, count - count / 2);
        return;
    }
    findings[0]->fix = g_hash_table_lookup(verifier->fallbacks, findings[0]->fix);
    try_findings(verifier, findings, findings[0]->fix ? 1 : 0);
}

static bool is_in_directive(const SourceFile *file, size_t offset)
{
    Lexer lexer = {.text = file->text, .length = file->length};
    while (next_code_lexeme(&lexer))
        if (lexer.end > offset)
            return lexer.in_directive;
    return false;
}

// A macro may be used by files and builds that are not in sight.
static bool edits_macro(const Sources *sources, const Fix *fix)
{
    for (size_t i = 0; i < fix->edit_count; i++) {
        const SourceFile *file = sources_by_path(sources, fix->edits[i].range.path);
        if (is_in_directive(file, splice_of(file, &fix->edits[i]).begin))
            return true;
    }
    return false;
}

// A build that libclang gives up on gets an empty baseline, and fails every trial.
static GPtrArray *compile_baselines(const Sources *sources, const GPtrArray *builds)
{
    GPtrArray *baselines = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GHashTable) no_splices = new_array_table();
    for (unsigned i = 0; i < builds->len; i++) {
        GHashTable *counts = build_diagnostics(builds->pdata[i], sources, no_splices);
        g_ptr_array_add(baselines, counts ? counts : g_hash_table_new(g_str_hash, g_str_equal));
    }
    return baselines;
}

void verify_fixes(GArray *findings, GHashTable *fallbacks, const Sources *sources,
                  const GPtrArray *builds)
{
    g_autoptr(GPtrArray) safe = g_ptr_array_new();
    g_autoptr(GPtrArray) unsafe = g_ptr_array_new();
    for (unsigned i = 0; i < findings->len; i++) {
        Finding *finding = &g_array_index(findings, Finding, i);
        while (finding->fix && edits_macro(sources, finding->fix))
            finding->fix = g_hash_table_lookup(fallbacks, finding->fix);
        if (finding->fix)
            g_ptr_array_add(finding->fix->is_safe ? safe : unsafe, finding);
    }
    if (safe->len + unsafe->len == 0)
        return;

    g_autoptr(GPtrArray) baselines = compile_baselines(sources, builds);
    g_autoptr(GPtrArray) fixes = g_ptr_array_new();
    Verifier verifier = {sources, builds, fallbacks, baselines, fixes, 0};
    try_findings(&verifier, (Finding **)safe->pdata, safe->len);
    try_findings(&verifier, (Finding **)unsafe->pdata, unsafe->len);
}
