// Decides when each document is analysed. A response counts only if nothing that went into it has
// changed since, so stale results are never shown.
#include "lsp/dependencies.h"
#include "lsp/state.h"

enum { QUICK_ANALYSIS = G_USEC_PER_SEC / 2 };

static WorkerSlot *slot_of(Server *server, const Document *document)
{
    for (WorkerSlot *slot = server->slots; slot < server->slots + SLOT_COUNT; slot++)
        if (slot->document == document)
            return slot;
    return NULL;
}

void outdate(Server *server, Document *document, gint64 delay)
{
    document->is_current = false;
    document->due = g_get_monotonic_time() + delay;
    WorkerSlot *slot = slot_of(server, document);
    if (slot)
        slot->is_outdated = true;
}

void outdate_dependents(Server *server, const char *key, gint64 delay)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, server->documents);
    for (Document *document; g_hash_table_iter_next(&all, NULL, (void **)&document);) {
        if (g_hash_table_contains(document->dependencies, key)) {
            outdate(server, document, delay);
            document->owes_hints = true;
        }
    }
    for (WorkerSlot *slot = server->slots; slot < server->slots + SLOT_COUNT; slot++)
        if (slot->document)
            g_hash_table_add(slot->touched, g_strdup(key));
}

void look_for_changes_on_disk(Server *server)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, server->documents);
    for (Document *document; g_hash_table_iter_next(&all, NULL, (void **)&document);) {
        if (document->is_current && dependencies_refresh(document->dependencies)) {
            outdate(server, document, 0);
            document->owes_hints = true;
        }
    }
}

void stop_analysis(Server *server, const Document *document)
{
    WorkerSlot *slot = slot_of(server, document);
    if (slot) {
        worker_stop(&slot->worker);
        slot->document = NULL;
    }
}

// If only the search for details failed, the diagnostics still hold.
static void fail(Server *server, Document *document, const char *cause)
{
    document->detail = DETAIL_ACTIONS;
    if (document->is_current) {
        show_message(server, "window/logMessage", cause);
        return;
    }
    dependencies_refresh(document->dependencies);
    publish_view(server, document, failed_view(document->key, cause));
}

// One that has been used is the quicker.
static WorkerSlot *free_slot(Server *server)
{
    for (WorkerSlot *slot = server->slots; slot < server->slots + SLOT_COUNT; slot++)
        if (!slot->document && slot->worker.process)
            return slot;
    return slot_of(server, NULL);
}

static void start_analysis(Server *server, Document *document)
{
    stop_analysis(server, document);
    WorkerSlot *slot = free_slot(server);
    if (!slot)
        return;
    slot->detail = document->is_current ? document->wanted : DETAIL_DIAGNOSTICS;
    slot->is_outdated = false;
    slot->start = file_clock();
    slot->sent = g_get_monotonic_time();
    g_hash_table_remove_all(slot->touched);
    g_autoptr(GBytes) job =
        job_pack(document, server->documents, server->capabilities.encoding, slot->detail);
    g_autofree char *cause = NULL;
    if (worker_send(&slot->worker, &server->handler, job, &cause))
        slot->document = document;
    else
        fail(server, document, cause);
}

// A quick analysis runs during the debounce, so that it ends with it even if it takes a quarter
// longer than the last. If it is outdated it may finish, as its worker is quicker than a new one.
static gint64 start_time(const Document *document, const WorkerSlot *outdated)
{
    return outdated ? MAX(document->due, outdated->sent + 2 * document->duration)
                    : document->due - document->duration * 5 / 4;
}

gint64 start_analyses(Server *server)
{
    gint64 now = g_get_monotonic_time();
    gint64 next = G_MAXINT64;
    GHashTableIter all;
    g_hash_table_iter_init(&all, server->documents);
    for (Document *document; g_hash_table_iter_next(&all, NULL, (void **)&document);) {
        const WorkerSlot *slot = slot_of(server, document);
        bool has_enough = document->is_current && document->detail >= document->wanted;
        if (has_enough || (slot && !slot->is_outdated))
            continue;
        if (start_time(document, slot) <= now)
            start_analysis(server, document);
        else
            next = MIN(next, start_time(document, slot));
    }
    return next;
}

// False if one of them changed while the worker was at it.
static bool take_dependencies(const WorkerSlot *slot, json_t *view)
{
    GHashTable *dependencies = slot->document->dependencies;
    json_t *keys = json_object_get(view, "dependencies");
    bool is_steady = true;
    g_hash_table_remove_all(dependencies);
    for (void *at = json_object_iter(keys); at; at = json_object_iter_next(keys, at)) {
        const char *key = json_object_iter_key(at);
        is_steady &= dependencies_add(dependencies, key, slot->start) &&
                     !g_hash_table_contains(slot->touched, key);
    }
    return is_steady;
}

void finish_analysis(Server *server, WorkerSlot *slot)
{
    Document *document = slot->document;
    g_autofree char *cause = NULL;
    g_autoptr(GBytes) response = worker_receive(&slot->worker, &cause);
    gint64 duration = g_get_monotonic_time() - slot->sent;
    if (slot->detail == DETAIL_DIAGNOSTICS)
        document->duration = duration <= QUICK_ANALYSIS ? duration : 0;
    json_auto_t *view =
        response && !slot->is_outdated
            ? json_loadb(g_bytes_get_data(response, NULL), g_bytes_get_size(response), 0, NULL)
            : NULL;
    if (view && !take_dependencies(slot, view))
        outdate(server, document, 0);
    slot->document = NULL;
    if (slot->is_outdated)
        return;
    if (!view) {
        fail(server, document, cause ? cause : "its worker's response cannot be read");
        return;
    }
    document->detail = slot->detail;
    if (document->is_current) {
        json_decref(document->view);
        document->view = g_steal_pointer(&view);
    } else {
        publish_view(server, document, g_steal_pointer(&view));
    }
}
