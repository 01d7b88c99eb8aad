// Sorts the project's files, nearest first, into host code and kernels, and takes those that bear
// on the document. This happens at every edit, so each step is bounded, and none is taken unless
// the one before it has found host code.
#include "driver/related_files.h"

#include "driver/host_calls.h"
#include "embedded/embedded.h"
#include "embedded/prefilter.h"
#include "embedded/python_reader.h"
#include "host/file_pairing.h"
#include "host/kernel_names.h"
#include "host/selection.h"
#include "source/git_ignore.h"
#include "source/project.h"

#include <string.h>

enum {
    MAX_HOST_FILES = 8,   // each is parsed once, and traced at every edit
    MAX_KERNEL_FILES = 8, // for a host document; each is linted at every edit
    MAX_SEARCHED_SCRIPTS = 256,
    MAX_SEARCHED_BYTES = 16 << 20,
};

typedef struct {
    Plan *plan;
    const Task *document;
    GPtrArray *api_files;    // C and C++ files that mention OpenCL's API
    GPtrArray *scripts;      // Python files and notebooks, whatever they hold
    GPtrArray *kernel_files; // those that may define kernels
    GHashTable *ignored;     // by git, once that has been asked
} Search;

static GString *text_of(const Search *search, const char *path)
{
    return current_text(task_settings(search->document), path);
}

// The lists borrow from `files`.
static void sort_files(Search *search, const GPtrArray *files, HostCache *cache)
{
    size_t bytes = 0;
    for (unsigned i = 0; i < files->len; i++) {
        char *path = files->pdata[i];
        if (strcmp(path, search->document->name) == 0)
            continue;
        if (is_kernel_file(path))
            g_ptr_array_add(search->kernel_files, path);
        if (is_python_file(path) || dialect_of(path) == DIALECT_NOTEBOOK)
            g_ptr_array_add(search->scripts, path);
        if (!is_c_family_file(path) || bytes > MAX_SEARCHED_BYTES)
            continue;
        g_autoptr(GString) text = text_of(search, path);
        bytes += text->len;
        if (mentions_api(text->str))
            g_ptr_array_add(search->api_files, path);
        if (may_hold_kernel(text->str) && host_cache_is_host(cache, path, text))
            g_ptr_array_add(search->kernel_files, path);
    }
}

// Leaves out what the command's search of the project would.
static void drop_excluded(Search *search, GPtrArray *paths)
{
    if (paths->len > 0 && !search->ignored) {
        g_autofree char *root = project_root(search->document->name);
        search->ignored = ignored_by_git(root);
    }
    for (unsigned i = paths->len; i-- > 0;)
        if (is_ignored(search->ignored, paths->pdata[i]) ||
            is_excluded(search->plan->configuration, paths->pdata[i]))
            g_ptr_array_remove_index(paths, i);
}

// The other files that the host stage would parse in a run on the whole project.
static GPtrArray *select_hosts(const Search *search, bool *is_document_host)
{
    const GPtrArray *files = search->api_files;
    g_autoptr(Selection) selection = selection_new();
    for (unsigned i = 0; i < files->len; i++) {
        g_autoptr(GString) text = text_of(search, files->pdata[i]);
        selection_offer(selection, i, files->pdata[i], text->str);
    }
    if (is_c_family_file(search->document->name))
        selection_offer(selection, files->len, search->document->name,
                        search->document->input->str);
    g_autoptr(GArray) chosen = selection_choose(selection);
    GPtrArray *hosts = g_ptr_array_new();
    for (unsigned i = 0; i < chosen->len; i++) {
        unsigned index = g_array_index(chosen, unsigned, i);
        if (index < files->len)
            g_ptr_array_add(hosts, files->pdata[index]);
        else
            *is_document_host = true;
    }
    return hosts;
}

// A small project's host code is taken whole, with its wrappers and headers. Of a large one's, only
// the nearest files that name one of the document's kernels are.
static GPtrArray *limit_hosts(const Search *search, const GPtrArray *hosts)
{
    GPtrArray *taken = g_ptr_array_new_with_free_func(g_free);
    if (hosts->len <= MAX_HOST_FILES) {
        for (unsigned i = 0; i < search->api_files->len; i++)
            g_ptr_array_add(taken, g_strdup(search->api_files->pdata[i]));
        return taken;
    }
    g_autoptr(FilePairing) pairing = pairing_new();
    pairing_start_from(pairing, search->document->name, search->document->input);
    add_paired_hosts(pairing, hosts, taken);
    g_ptr_array_set_size(taken, (int)MIN(taken->len, MAX_HOST_FILES));
    return taken;
}

// Those with a kernel that the document names come first, and then those that other hosts name.
static GPtrArray *find_kernel_files(const Search *search, const GPtrArray *hosts)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(FilePairing) pairing = pairing_new();
    pairing_start_from(pairing, search->document->name, search->document->input);
    add_paired_kernel_files(pairing, search->kernel_files, found);
    for (unsigned i = 0; i < hosts->len; i++) {
        g_autoptr(GString) text = text_of(search, hosts->pdata[i]);
        pairing_start_from(pairing, hosts->pdata[i], text);
    }
    if (hosts->len > 0)
        add_paired_kernel_files(pairing, search->kernel_files, found);
    return found;
}

// Those that name a kernel of the document. A script's own kernels are rarely used by another.
static void add_scripts(Search *search, GPtrArray *taken)
{
    if (is_host_file(search->document->name))
        return;
    g_autoptr(FilePairing) pairing = pairing_new();
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    pairing_start_from(pairing, search->document->name, search->document->input);
    g_ptr_array_set_size(search->scripts, (int)MIN(search->scripts->len, MAX_SEARCHED_SCRIPTS));
    add_paired_hosts(pairing, search->scripts, found);
    drop_excluded(search, found);
    for (unsigned i = 0; i < MIN(found->len, MAX_HOST_FILES); i++)
        g_ptr_array_add(taken, g_strdup(found->pdata[i]));
}

static void add_tasks(Search *search, const GPtrArray *hosts, bool is_document_host)
{
    drop_excluded(search, search->kernel_files);
    g_autoptr(GPtrArray) kernel_files = find_kernel_files(search, hosts);
    g_autoptr(GHashTable) added = g_hash_table_new(g_str_hash, g_str_equal);
    // Even a file that is not linted counts, as it may have a namesake of the document's kernel.
    for (unsigned i = 0; i < kernel_files->len; i++) {
        bool is_linted = is_document_host && g_hash_table_size(added) < MAX_KERNEL_FILES;
        if (g_hash_table_add(added, kernel_files->pdata[i]))
            plan_add_file(search->plan, kernel_files->pdata[i],
                          is_linted ? TASK_SIGNATURES : TASK_CONTEXT);
    }
    for (unsigned i = 0; i < hosts->len; i++)
        if (g_hash_table_add(added, hosts->pdata[i]))
            plan_add_file(search->plan, hosts->pdata[i], TASK_CONTEXT);
}

void plan_add_related_files(Plan *plan, HostCache *cache)
{
    const Task *document = plan->tasks->pdata[0];
    const GString *text = document->input;
    g_autoptr(GHashTable) kernels = kernel_names_in(document->name, text->str, text->len);
    bool has_kernels = g_hash_table_size(kernels) > 0;
    bool is_script =
        is_for_python_reader(document->name, text->str) && mentions_pyopencl(text->str);
    bool uses_api = is_script || (is_c_family_file(document->name) && mentions_api(text->str));
    if (!has_kernels && !uses_api)
        return;

    g_autoptr(GPtrArray) files = project_files(document->name);
    g_autoptr(GPtrArray) api_files = g_ptr_array_new();
    g_autoptr(GPtrArray) kernel_files = g_ptr_array_new();
    g_autoptr(GPtrArray) scripts = g_ptr_array_new();
    Search search = {plan, document, api_files, scripts, kernel_files, NULL};
    sort_files(&search, files, cache);
    drop_excluded(&search, api_files);
    bool is_host = is_script;
    g_autoptr(GPtrArray) hosts = select_hosts(&search, &is_host);
    bool takes_hosts = !is_script && (is_host || (has_kernels && hosts->len > 0));
    g_autoptr(GPtrArray) taken =
        takes_hosts ? limit_hosts(&search, hosts) : g_ptr_array_new_with_free_func(g_free);
    add_scripts(&search, taken);
    if (is_host || taken->len > 0)
        add_tasks(&search, taken, is_host);
    g_clear_pointer(&search.ignored, g_hash_table_unref);
}
