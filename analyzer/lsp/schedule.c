// Decides when each document is analysed. An answer counts only if nothing that went into it has
// changed since, so stale results are never shown.
#include "lsp/dependencies.h"
#include "lsp/state.h"

static Desk *desk_of(Server *server, const Document *document)
{
    for (Desk *desk = server->desks; desk < server->desks + DESK_COUNT; desk++)
        if (desk->document == document)
            return desk;
    return NULL;
}

void outdate(Server *server, Document *document, gint64 delay)
{
    document->is_current = false;
    document->due = g_get_monotonic_time() + delay;
    Desk *desk = desk_of(server, document);
    if (desk)
        desk->is_outdated = true;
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
    for (Desk *desk = server->desks; desk < server->desks + DESK_COUNT; desk++)
        if (desk->document)
            g_hash_table_add(desk->touched, g_strdup(key));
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
    Desk *desk = desk_of(server, document);
    if (desk) {
        worker_stop(&desk->worker);
        desk->document = NULL;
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
static Desk *free_desk(Server *server)
{
    for (Desk *desk = server->desks; desk < server->desks + DESK_COUNT; desk++)
        if (!desk->document && desk->worker.process)
            return desk;
    return desk_of(server, NULL);
}

static void start_analysis(Server *server, Document *document)
{
    stop_analysis(server, document);
    Desk *desk = free_desk(server);
    if (!desk)
        return;
    desk->detail = document->is_current ? document->wanted : DETAIL_DIAGNOSTICS;
    desk->is_outdated = false;
    desk->start = file_clock();
    g_hash_table_remove_all(desk->touched);
    g_autoptr(GBytes) job =
        job_pack(document, server->documents, server->abilities.encoding, desk->detail);
    g_autofree char *cause = NULL;
    if (worker_ask(&desk->worker, &server->duty, job, &cause))
        desk->document = document;
    else
        fail(server, document, cause);
}

gint64 start_analyses(Server *server)
{
    gint64 now = g_get_monotonic_time();
    gint64 next = G_MAXINT64;
    GHashTableIter all;
    g_hash_table_iter_init(&all, server->documents);
    for (Document *document; g_hash_table_iter_next(&all, NULL, (void **)&document);) {
        const Desk *desk = desk_of(server, document);
        bool has_enough = document->is_current && document->detail >= document->wanted;
        if (has_enough || (desk && !desk->is_outdated))
            continue;
        if (document->due <= now)
            start_analysis(server, document);
        else
            next = MIN(next, document->due);
    }
    return next;
}

// False if one of them changed while the worker was at it.
static bool take_dependencies(const Desk *desk, json_t *view)
{
    GHashTable *dependencies = desk->document->dependencies;
    json_t *keys = json_object_get(view, "dependencies");
    bool is_steady = true;
    g_hash_table_remove_all(dependencies);
    for (void *at = json_object_iter(keys); at; at = json_object_iter_next(keys, at)) {
        const char *key = json_object_iter_key(at);
        is_steady &= dependencies_add(dependencies, key, desk->start) &&
                     !g_hash_table_contains(desk->touched, key);
    }
    return is_steady;
}

void finish_analysis(Server *server, Desk *desk)
{
    Document *document = desk->document;
    g_autofree char *cause = NULL;
    g_autoptr(GBytes) answer = worker_collect(&desk->worker, &cause);
    json_auto_t *view = answer && !desk->is_outdated ? json_loadb(g_bytes_get_data(answer, NULL),
                                                                  g_bytes_get_size(answer), 0, NULL)
                                                     : NULL;
    if (view && !take_dependencies(desk, view))
        outdate(server, document, 0);
    desk->document = NULL;
    if (desk->is_outdated)
        return;
    if (!view) {
        fail(server, document, cause ? cause : "its worker's answer cannot be read");
        return;
    }
    document->detail = desk->detail;
    if (document->is_current) {
        json_decref(document->view);
        document->view = g_steal_pointer(&view);
    } else {
        publish_view(server, document, g_steal_pointer(&view));
    }
}
