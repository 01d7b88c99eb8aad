#include "frontend/frontend.h"

#include "frontend/codegen.h"
#include "frontend/outline.h"
#include "frontend/prepare.h"
#include "frontend/repair.h"

#include <llvm-c/Core.h>

// -O1 gives `inline` functions their bodies, and no pass of it runs. Lifetime markers would route
// every `break` and `return` through a switch, which hides the control flow.
static const char *const codegen_arguments[] = {"-w",
                                                "-O1",
                                                "-gline-tables-only",
                                                "-fdebug-compilation-dir=/",
                                                "-fno-discard-value-names",
                                                "-fno-strict-aliasing",
                                                "-ffp-contract=off",
                                                "-Xclang",
                                                "-disable-llvm-passes",
                                                "-Xclang",
                                                "-disable-lifetime-markers"};

static LLVMModuleRef compile(Repair *repair, LLVMContextRef context)
{
    const Unit *unit = repair->unit;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_ptr_array_extend(arguments, unit->arguments, NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(codegen_arguments); i++)
        g_ptr_array_add(arguments, (void *)codegen_arguments[i]);

    g_autoptr(GArray) files = g_array_new(false, false, sizeof(MemoryFile));
    for (unsigned i = 0; i < unit->sources->files->len; i++) {
        const SourceFile *source = unit->sources->files->pdata[i];
        MemoryFile file = {source->name, source_current_text(source), source->length};
        if (source->draft || source == unit->sources->main)
            g_array_append_val(files, file);
    }

    g_autofree char *message = NULL;
    LLVMModuleRef module =
        generate_ir(context, (const MemoryFile *)files->data, files->len,
                    (const char *const *)arguments->pdata, arguments->len, &message);
    if (!module) {
        CompileError error = {.message = arena_string(repair->arena, message),
                              .range = word_range(unit, (Place){0})};
        g_array_append_val(repair->errors, error);
    }
    return module;
}

static int in_source_order(const void *a, const void *b)
{
    return range_compare(((const KernelSource *)a)->kernel.range,
                         ((const KernelSource *)b)->kernel.range);
}

Translation *translate(Sources *sources, const Settings *settings, Arena *arena)
{
    Translation *translation = g_new0(Translation, 1);
    translation->context = LLVMContextCreate();
    translation->kernels = g_array_new(false, false, sizeof(KernelSource));
    translation->errors = g_array_new(false, false, sizeof(CompileError));
    translation->spans = spans_new(sources);

    g_autoptr(Unit) unit = unit_new(sources, settings->build_options);
    g_autoptr(GArray) lost_kernels = g_array_new(false, false, sizeof(Kernel));
    Repair repair = {unit, arena, translation->errors, lost_kernels, false};
    if (parse_with_repairs(&repair))
        translation->module = compile(&repair, translation->context);
    if (translation->module) {
        g_autoptr(GHashTable) bodies = prepare_module(translation->module);
        outline_kernels(unit, bodies, arena, translation);
    } else {
        lose_all_kernels(&repair);
    }

    for (unsigned i = 0; i < lost_kernels->len; i++) {
        KernelSource lost = {.kernel = g_array_index(lost_kernels, Kernel, i)};
        g_array_append_val(translation->kernels, lost);
    }
    g_array_sort(translation->kernels, in_source_order);
    translation->lost_code = repair.lost_code;
    return translation;
}

void translation_free(Translation *translation)
{
    g_clear_pointer(&translation->module, LLVMDisposeModule);
    LLVMContextDispose(translation->context);
    g_array_unref(translation->kernels);
    g_array_unref(translation->errors);
    spans_free(translation->spans);
    g_free(translation);
}
