// When the analysis of an edited document is to start.
#include "lsp/state.h"
#include "support/program.h"

enum { HOUR = 3600 };

// How long before its diagnostics are due, in microseconds.
static gint64 head_start(gint64 last_duration, bool has_outdated_analysis)
{
    g_autoptr(GHashTable) documents =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)document_free);
    Server server = {.documents = documents};
    Document *document = document_new("file:///k.cl", "/k.cl");
    g_hash_table_insert(documents, document->key, document);
    document->duration = last_duration;
    if (has_outdated_analysis)
        server.slots[0] = (WorkerSlot){.document = document, .sent = g_get_monotonic_time()};
    outdate(&server, document, (gint64)HOUR * G_USEC_PER_SEC);
    return document->due - start_analyses(&server);
}

static void an_analysis_is_to_end_with_the_debounce(void **state G_GNUC_UNUSED)
{
    assert_int_equal(head_start(80000, false), 100000);
    assert_int_equal(head_start(0, false), 0);
}

static void an_outdated_analysis_keeps_its_worker_until_then(void **state G_GNUC_UNUSED)
{
    assert_int_equal(head_start(70000, true), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_analysis_is_to_end_with_the_debounce),
        cmocka_unit_test(an_outdated_analysis_keeps_its_worker_until_then),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
