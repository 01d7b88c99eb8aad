#include "lsp/document.h"

#include "lsp/dependencies.h"

char *key_of_uri(const char *uri, const char *root)
{
    g_autofree char *path = path_of_key(uri);
    if (!path) {
        g_autofree char *name = g_uri_escape_string(uri, ":", true);
        path = g_build_filename(root, name, NULL);
    }
    return key_of_path(path);
}

Document *document_new(const char *uri, const char *key)
{
    Document *document = g_new(Document, 1);
    *document = (Document){.uri = g_strdup(uri),
                           .key = g_strdup(key),
                           .text = g_string_new(NULL),
                           .dependencies = dependencies_new()};
    return document;
}

void document_free(Document *document)
{
    g_free(document->uri);
    g_free(document->key);
    g_string_free(document->text, true);
    json_decref(document->view);
    g_hash_table_unref(document->dependencies);
    g_free(document);
}

bool document_change(Document *document, json_t *change, Encoding encoding)
{
    const json_t *text = json_object_get(change, "text");
    json_t *range = json_object_get(change, "range");
    Span span = {.end.line = G_MAXINT64};
    if (!json_is_string(text) || (range && !json_is_null(range) && !read_span(range, &span)))
        return false;
    size_t begin = position_offset(document->text, span.start, encoding);
    size_t end = position_offset(document->text, span.end, encoding);
    g_string_erase(document->text, (gssize)begin, (gssize)(end - begin));
    g_string_insert_len(document->text, (gssize)begin, json_string_value(text),
                        (gssize)json_string_length(text));
    return true;
}

json_t *document_part(const Document *document, const char *key)
{
    return json_object_get(json_object_get(document->view, "parts"), key);
}
