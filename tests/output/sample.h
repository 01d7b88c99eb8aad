// Findings for the tests of every format: a plain one with a fix, and one made of hostile text.
#pragma once

#include "support/program.h"

#include "cllint/output.h"

#define SAMPLE_LINE "/* é */ global int *in,"
#define HOSTILE "</script><img src=x>`|,:%{0}\n::error::\x1B[2J\x7F\xFF@me"

static const Note sample_note = {"passed here", {"b.h", 7, 1, 7, 3}, "f(in);"};
static const Edit sample_edit = {{"./a b.cl", 2, 17, 2, 17}, "const ", SAMPLE_LINE};
static const Fix sample_fix = {"add const", true, &sample_edit, 1};
static const Finding sample = {.rule = "missing-const",
                               .severity = SEVERITY_WARNING,
                               .message = "'in' is never written",
                               .range = {"./a b.cl", 2, 22, 2, 24},
                               .source_line = SAMPLE_LINE,
                               .notes = &sample_note,
                               .note_count = 1,
                               .fix = &sample_fix,
                               .fingerprint = "f1"};

static const Note hostile_note = {HOSTILE, {HOSTILE, 3, 1, 3, 2}, HOSTILE};
static const Edit hostile_edit = {{HOSTILE, 1, 1, 1, 1}, "```", HOSTILE};
static const Fix hostile_fix = {HOSTILE, false, &hostile_edit, 1};
static const Finding hostile = {.rule = "uncoalesced",
                                .severity = SEVERITY_NOTE,
                                .message = HOSTILE,
                                .kernel = HOSTILE,
                                .range = {HOSTILE, 1, 1, 2, 4},
                                .source_line = HOSTILE,
                                .notes = &hostile_note,
                                .note_count = 1,
                                .fix = &hostile_fix,
                                .fingerprint = "f2"};

// A run over the file of `finding`. If it names a kernel, so is that kernel's one argument named.
static inline char *render(const Format *format, const Finding *finding, GArray *changes)
{
    Output output = {.text = g_string_new(NULL), .device = device_default(), .changes = changes};
    Argument argument = {.name = finding->kernel, .type = "int *", .type_class = TYPE_POINTER};
    Kernel kernel = {.name = finding->kernel,
                     .range = finding->range,
                     .analyzed = true,
                     .arguments = &argument,
                     .argument_count = 1};
    Program program = {.path = finding->range.path,
                       .device = output.device,
                       .kernels = &kernel,
                       .kernel_count = finding->kernel ? 1 : 0};
    if (format->begin)
        format->begin(&output);
    g_autofree char *description = format->describe_file(&output, &program);
    format->add_file(&output, description, finding, 1);
    if (format->end)
        format->end(&output);
    return g_string_free(output.text, false);
}

static inline GArray *sample_changes(void)
{
    const Change changes[] = {{"a.cl", "k", "'out' is now contiguous", true},
                              {"a.cl", "k", "'in' went from stride 1 to stride 32", false}};
    return g_array_append_vals(g_array_new(false, false, sizeof(Change)), changes, 2);
}

// Ten findings in each kernel.
static inline void write_many_kernels(const char *path, unsigned count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++) {
        g_string_append_printf(text, "kernel void k%u(\n", i);
        for (int name = 'a'; name <= 'j'; name++)
            g_string_append_printf(text, "global int *%c,\n", name);
        g_string_append(text, "global int *out) { int x = get_global_id(0);\n"
                              "out[x] = a[x]+b[x]+c[x]+d[x]+e[x]+f[x]+g[x]+h[x]+i[x]+j[x]; }\n");
    }
    write_file(path, text->str);
}

// The standard output of another program, which must succeed.
static inline char *output_of(const char *const *words)
{
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err,
                      &status, NULL))
        fail_msg("cannot start %s", words[0]);
    if (status != 0)
        fail_msg("%s failed: %s%s", words[0], out, err);
    return g_steal_pointer(&out);
}
#define OUTPUT_OF(...) output_of((const char *const[]){__VA_ARGS__, NULL})
