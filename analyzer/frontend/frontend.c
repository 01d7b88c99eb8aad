// One variant of a file, from its text to its IR and the outline of its kernels.
#include "frontend/frontend.h"

#include "frontend/ast/outline.h"
#include "frontend/builds/planner.h"
#include "frontend/llvm/codegen.h"
#include "frontend/llvm/prepare.h"
#include "frontend/llvm/unseen_statements.h"
#include "frontend/recover/repair.h"
#include "source/lexer.h"
#include "source/misleading_text.h"
#include "source/project.h"

#include <llvm-c/Core.h>

// Only the first error of code generation is known, so its function is set aside for another try.
static LLVMModuleRef compile(Repair *repair, LLVMContextRef context)
{
    enum { MAX_TRIES = 8 };
    Unit *unit = repair->unit;
    for (int tries = 1;; tries++) {
        g_autofree char *message = NULL;
        CXSourceLocation location = clang_getNullLocation();
        LLVMModuleRef module = generate_ir(unit->tree, context, &message, &location);
        if (module)
            return module;
        if (unit->has_skipped_bodies) {
            unit->may_skip_bodies = false;
            return parse_with_repairs(repair) ? compile(repair, context) : NULL;
        }
        Place place = expansion_place(unit, location);
        Diagnostic error = {.error = {.message = arena_string(repair->arena, message),
                                      .range = word_range(unit, place)},
                            .expansion = place,
                            .written = place,
                            .spelling = place};
        if (!place.file || tries == MAX_TRIES) {
            g_array_append_val(has_guessed(repair) ? repair->uncertain_errors : repair->errors,
                               error.error);
            return NULL;
        }
        g_autoptr(GArray) errors = g_array_new(false, false, sizeof error);
        g_array_append_val(errors, error);
        if (!blank_failing_code(repair, errors) || !parse_with_repairs(repair))
            return NULL;
    }
}

static int in_source_order(const void *a, const void *b)
{
    return range_compare(((const KernelSource *)a)->kernel.range,
                         ((const KernelSource *)b)->kernel.range);
}

// A file that is joined in front is linted on its own, with its kernels.
static void drop_kernels_in_front(const Unit *unit, GArray *kernels)
{
    for (unsigned f = 0; f < unit->in_front->len; f++) {
        const SourceFile *file = sources_by_name(unit->sources, unit->in_front->pdata[f]);
        for (unsigned i = kernels->len; file && i-- > 0;)
            if (strcmp(g_array_index(kernels, KernelSource, i).kernel.range.path, file->path) == 0)
                g_array_remove_index(kernels, i);
    }
}

static bool starts_with_statement(const SourceFile *file)
{
    Lexer lexer = {.text = file->text, .length = file->length};
    while (next_code_lexeme(&lexer) && lexer.in_directive)
        continue;
    return lexeme_starts_statement(&lexer);
}

// Without a kernel, a file that uses names which it does not define is a part of some other. So is
// one that starts with a statement, in which Clang looks up no name.
static bool is_fragment(Repair *repair, const Translation *translation)
{
    if (translation->kernels->len > 0 || !repair->first_diagnostics || !repair->unit->tree)
        return false;
    if (starts_with_statement(repair->unit->sources->main))
        return true;
    for (const Diagnostic *diagnostic = first_of(repair->first_diagnostics);
         diagnostic < end_of(repair->first_diagnostics); diagnostic++) {
        const char *name = missing_name(diagnostic);
        if (name && strstr(repair->unit->sources->main->text, name) &&
            !intended_name(repair, name, diagnostic->expansion))
            return true;
    }
    return false;
}

static void take_results(Repair *repair, Translation *translation)
{
    const Unit *unit = repair->unit;
    for (unsigned i = 0; i < repair->lost_kernels->len; i++) {
        KernelSource lost = {.kernel = g_array_index(repair->lost_kernels, Kernel, i)};
        g_array_append_val(translation->kernels, lost);
    }
    drop_kernels_in_front(unit, translation->kernels);
    g_array_sort(translation->kernels, in_source_order);
    const SourceFile *file = unit->sources->main;
    if (translation->kernels->len == 0 &&
        (!repair->settings->may_guess || holds_statements(file->text, file->length)) &&
        is_fragment(repair, translation))
        g_array_set_size(repair->errors, 0);
    translation->lost_code = repair->lost_code && repair->errors->len > 0;
    translation->errors = g_array_ref(repair->errors);
    translation->uncertain_errors = g_array_ref(repair->uncertain_errors);
    list_assumptions(repair, translation->assumptions);
    for (unsigned i = 0; i < unit->sources->files->len; i++)
        if (g_hash_table_contains(unit->included, unit->sources->files->pdata[i]))
            find_misleading_text(unit->sources->files->pdata[i], translation->errors);
}

Translation *translate(Sources *sources, const Settings *settings, Planner *planner,
                       ProjectCache *project_cache, Arena *arena)
{
    Translation *translation = g_new0(Translation, 1);
    translation->context = LLVMContextCreate();
    translation->kernels = g_array_new(false, false, sizeof(KernelSource));
    translation->assumptions = g_array_new(false, false, sizeof(Assumption));
    translation->spans = spans_new(sources);

    g_autoptr(Unit) unit = unit_new(sources, settings);
    unit->may_skip_bodies = !settings->wants_fixes; // a fix must suit all callers
    g_autoptr(Repair) repair = repair_new(unit, settings, project_cache, arena);
    if (planner)
        planner_prepare(planner, repair);
    bool compiles = parse_with_repairs(repair);
    if (planner)
        planner_review(planner, repair);
    if (compiles)
        translation->module = compile(repair, translation->context);
    if (translation->module) {
        expose_variables(translation->module);
        g_autoptr(GHashTable) bodies = prepare_module(translation->module);
        outline_kernels(repair, bodies, translation);
    } else {
        lose_all_kernels(repair);
    }
    take_results(repair, translation);
    if (settings->wants_fixes && unit->tree)
        translation->build = keep_build(unit);
    return translation;
}

void finish_translation(Translation *translation)
{
    g_autoptr(GPtrArray) bodies = g_ptr_array_new();
    for (unsigned i = 0; i < translation->kernels->len; i++)
        if (g_array_index(translation->kernels, KernelSource, i).function)
            g_ptr_array_add(bodies, g_array_index(translation->kernels, KernelSource, i).function);
    if (bodies->len > 0)
        finish_module(translation->module, bodies);
}

void translation_free(Translation *translation)
{
    g_clear_pointer(&translation->module, LLVMDisposeModule);
    LLVMContextDispose(translation->context);
    g_array_unref(translation->kernels);
    g_array_unref(translation->errors);
    g_array_unref(translation->uncertain_errors);
    g_array_unref(translation->assumptions);
    spans_free(translation->spans);
    g_free(translation);
}

ProjectCache *project_cache_new(void)
{
    return g_new0(ProjectCache, 1);
}

void project_cache_free(ProjectCache *project_cache)
{
    g_clear_pointer(&project_cache->files, g_ptr_array_unref);
    g_clear_pointer(&project_cache->siblings, g_ptr_array_unref);
    g_clear_pointer(&project_cache->ignored, g_hash_table_unref);
    g_free(project_cache);
}
