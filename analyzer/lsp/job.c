// Hands one document to the driver, and puts what it hears into a view. The configuration is read
// afresh for each job, and the only state that a worker keeps is its cache of parsed host files.
#include "lsp/job.h"
#include "lsp/open_texts.h"

#include "driver/driver.h"
#include "driver/related_files.h"
#include "lsp/dependencies.h"
#include "lsp/view.h"
#include "output/json_values.h"
#include "suppress/baseline.h"

#include <string.h>

// The key, the encoding, the Detail, and the open documents.
#define JOB_TYPE "(suu" OPEN_TEXTS_TYPE ")"

typedef struct {
    const ServerOptions *options;
    const char *path;
    GHashTable *texts; // GString by path
    Detail detail;
    HostCache *host_cache;
    Plan *plan;
    Baseline baseline;
    View view;
    char *failure; // why the document could not be linted
} Job;

GBytes *job_pack(const Document *document, GHashTable *documents, Encoding encoding, Detail detail)
{
    g_autoptr(GVariant) job = g_variant_ref_sink(g_variant_new(
        "(suu@" OPEN_TEXTS_TYPE ")", document->key, encoding, detail, open_texts_pack(documents)));
    return g_variant_get_data_as_bytes(job);
}

json_t *failed_view(const char *key, const char *cause)
{
    g_autofree char *message = g_strconcat("cannot lint this file: ", cause, NULL);
    return json_pack("{s{s{s[o]}}}", "parts", key, "diagnostics",
                     trouble_diagnostic("not-linted", message));
}

static void add_mistake(const Job *job, const char *message)
{
    json_array_append_new(json_object_get(job->view.root, "mistakes"), string_or_null(message));
    json_array_append_new(view_list(&job->view, job->path, "diagnostics"),
                          trouble_diagnostic("configuration", message));
}

static void check_configuration(Job *job)
{
    depend_on_configuration(&job->view, job->path);
    if (job->options->overrides->config_path)
        view_add_dependency(&job->view, job->options->overrides->config_path);
    const GPtrArray *mistakes = configuration_mistakes(job->plan->configuration);
    for (unsigned i = 0; i < mistakes->len; i++)
        add_mistake(job, mistakes->pdata[i]);

    const char *baseline = job->options->baseline;
    if (!baseline && !job->options->no_baseline)
        baseline = task_settings(job->plan->tasks->pdata[0])->baseline;
    if (!baseline)
        return;
    g_autoptr(GError) error = NULL;
    view_add_dependency(&job->view, baseline);
    job->baseline = (Baseline){baseline_read(baseline, &error), baseline};
    if (error)
        add_mistake(job, error->message);
}

static bool is_related_file(const Job *job, const char *path)
{
    for (unsigned i = 1; i < job->plan->tasks->len; i++)
        if (strcmp(((const Task *)job->plan->tasks->pdata[i])->name, path) == 0)
            return true;
    return false;
}

static void add_file(Job *job, FileText file, bool is_included)
{
    // The editor's own text tells whether it counts a byte order mark.
    const GString *open = g_hash_table_lookup(job->texts, file.path);
    if (open)
        file = (FileText){file.path, open->str, open->len};
    if (is_included)
        view_add_file(&job->view, &file);
    else
        view_add_related_file(&job->view, &file);
}

static char *add_model(const Task *task, const MergedReport *merged, void *data)
{
    Job *job = data;
    bool is_document = task->role == TASK_REPORTED;
    for (unsigned i = 0; i < merged->reports->len; i++) {
        const Report *report = merged->reports->pdata[i];
        for (size_t k = 0; k < report->file_count; k++)
            add_file(job, report->files[k], is_document);
    }
    if (!is_document)
        return NULL;
    depend_on_missing_includes(&job->view, &merged->program, task_settings(task));
    add_outline(&job->view, &merged->program);
    if (job->detail >= DETAIL_HOVERS)
        add_hovers(&job->view, &merged->program);
    return NULL;
}

static void add_host_files(const Report *report, void *data)
{
    Job *job = data;
    for (size_t i = 0; i < report->file_count; i++)
        add_file(job, report->files[i], !is_related_file(job, report->files[i].path));
}

static bool add_findings(unsigned task, const FileResult *result, void *data)
{
    Job *job = data;
    if (result->failure)
        job->failure = g_strdup(task_failure_cause(job->plan->tasks->pdata[task], result->failure));
    add_diagnostics(&job->view, result->findings, result->finding_count);
    if (job->detail >= DETAIL_ACTIONS)
        add_quick_fixes(&job->view, result->findings, result->finding_count);
    return true;
}

static void depend_on_tasks(const Job *job)
{
    for (unsigned i = 0; i < job->plan->tasks->len; i++) {
        const Task *task = job->plan->tasks->pdata[i];
        if (task->role != TASK_REPORTED)
            view_add_dependency(&job->view, task->name);
        const GPtrArray *paths = host_cache_dependencies(job->host_cache, task->name);
        for (unsigned k = 0; paths && k < paths->len; k++)
            view_add_dependency(&job->view, paths->pdata[k]);
    }
}

static void fill_view(Job *job)
{
    const Task *document = job->plan->tasks->pdata[0];
    view_add_file(&job->view, &(FileText){job->path, document->input->str, document->input->len});
    check_configuration(job);
    if (is_excluded(job->plan->configuration, job->path))
        return;
    plan_add_related_files(job->plan, job->host_cache);
    // With no workers of its own, the driver stays in this process, where the view is.
    Run run = {.plan = job->plan,
               .pool = {.worker_count = 0},
               .host_cache = job->host_cache,
               .history = {.baseline = job->baseline},
               .findings_suffice = job->detail < DETAIL_HOVERS,
               .fix_level = job->detail == DETAIL_ACTIONS ? FIXES_SAFE : FIXES_NONE,
               .listener = {.data = job,
                            .describe = add_model,
                            .inspect_host_report = add_host_files,
                            .receive = add_findings}};
    g_autoptr(RunResult) result = run_lint(&run);
    depend_on_tasks(job);
    // The view is of the text as it is, so it hears nothing of the fixed ones.
    run.listener = (Listener){0};
    if (run_fixes(&run, &result, NULL) > 0)
        add_fix_all(&job->view, document->input);
}

GBytes *job_perform(GBytes *request, void *data)
{
    g_autoptr(GVariant) packed =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(JOB_TYPE), request, true));
    const char *key = NULL;
    guint32 encoding = 0;
    guint32 detail = 0;
    g_autoptr(GVariantIter) documents = NULL;
    g_variant_get(packed, "(&suu" OPEN_TEXTS_TYPE ")", &key, &encoding, &detail, &documents);

    g_autofree char *path = path_of_key(key);
    g_auto(OpenTexts) open = open_texts_unpack(documents);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    json_auto_t *root = json_pack("{s{} s{} s[]}", "parts", "dependencies", "mistakes");
    const JobContext *context = data;
    Job job = {.options = context->options,
               .host_cache = context->host_cache,
               .path = path,
               .detail = detail,
               .texts = open.texts,
               .view = {root, encoding, open.uris, NULL, keys}};
    const GString *text = g_hash_table_lookup(open.texts, path);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Sources) sources = sources_new(arena, path, text->str, text->len);
    job.view.sources = sources;

    g_autoptr(Plan) plan =
        plan_document(path, open.texts, job.options->overrides, detail == DETAIL_ACTIONS);
    job.plan = plan;
    fill_view(&job);
    json_auto_t *view = job.failure ? failed_view(key, job.failure) : json_incref(root);
    g_free(job.failure);
    g_clear_pointer(&job.baseline.findings, known_findings_free);
    char *response = json_dumps(view, JSON_COMPACT);
    return g_bytes_new_take(response, strlen(response));
}
