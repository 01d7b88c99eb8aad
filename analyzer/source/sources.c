// Keeps the texts and their drafts, and turns offsets into lines and columns.
#include "source/sources.h"

#include "source/files.h"

#include <stdbool.h>
#include <string.h>

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static GArray *find_line_starts(const char *text, size_t length)
{
    GArray *starts = g_array_new(false, false, sizeof(size_t));
    size_t start = 0;
    g_array_append_val(starts, start);
    for (size_t i = 0; i < length; i++) {
        if (is_line_end(text[i]) && !(text[i] == '\r' && text[i + 1] == '\n')) {
            start = i + 1;
            g_array_append_val(starts, start);
        }
    }
    return starts;
}

static void free_file(void *item)
{
    SourceFile *file = item;
    g_free(file->text);
    g_free(file->draft);
    g_array_unref(file->line_starts);
    g_free(file);
}

const char *sources_path_to_show(const Sources *sources, const char *canonical_name)
{
    g_autofree char *here = g_get_current_dir();
    size_t length = strlen(here);
    bool is_below = g_str_has_prefix(canonical_name, here) && canonical_name[length] == '/';
    bool relative = sources->main && !g_path_is_absolute(sources->main->path);
    return arena_string(sources->arena, canonical_name + (is_below && relative ? length + 1 : 0));
}

SourceFile *sources_add(Sources *sources, const char *name, const char *text, size_t length)
{
    char *canonical_name = g_canonicalize_filename(name, NULL);
    SourceFile *file = g_new0(SourceFile, 1);
    file->name = arena_string(sources->arena, name);
    file->path = sources_path_to_show(sources, canonical_name);
    // Editors do not count the mark as a column, and Clang does.
    size_t mark = strlen(BYTE_ORDER_MARK);
    file->had_mark = length >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0;
    file->length = length - (file->had_mark ? mark : 0);
    file->text =
        g_string_free(g_string_new_len(text + length - file->length, (gssize)file->length), false);
    file->line_starts = find_line_starts(file->text, file->length);
    g_ptr_array_add(sources->files, file);
    g_hash_table_insert(sources->by_name, canonical_name, file);
    return file;
}

Sources *sources_new(Arena *arena, const char *path, const char *text, size_t length)
{
    Sources *sources = g_new0(Sources, 1);
    sources->arena = arena;
    sources->files = g_ptr_array_new_with_free_func(free_file);
    sources->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    g_autofree char *name = g_canonicalize_filename(path, NULL);
    sources->main = sources_add(sources, name, text, length);
    sources->main->path = arena_string(arena, path);
    return sources;
}

void sources_free(Sources *sources)
{
    g_hash_table_unref(sources->by_name);
    g_ptr_array_unref(sources->files);
    g_free(sources);
}

SourceFile *sources_by_name(const Sources *sources, const char *name)
{
    g_autofree char *canonical_name = g_canonicalize_filename(name, NULL);
    return g_hash_table_lookup(sources->by_name, canonical_name);
}

SourceFile *sources_by_path(const Sources *sources, const char *path)
{
    for (unsigned i = 0; i < sources->files->len; i++) {
        SourceFile *file = sources->files->pdata[i];
        if (strcmp(file->path, path) == 0)
            return file;
    }
    return NULL;
}

static size_t line_start(const SourceFile *file, unsigned line)
{
    return line >= 1 && line <= file->line_starts->len
               ? g_array_index(file->line_starts, size_t, line - 1)
               : file->length;
}

static unsigned line_of(const SourceFile *file, size_t offset)
{
    unsigned low = 1;
    unsigned high = file->line_starts->len;
    while (low < high) {
        unsigned middle = (low + high + 1) / 2;
        if (line_start(file, middle) <= offset)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

Range source_range(const SourceFile *file, size_t begin, size_t end)
{
    Range range = {file->path, line_of(file, begin), 0, line_of(file, end), 0};
    range.column = (unsigned)(begin - line_start(file, range.line)) + 1;
    range.end_column = (unsigned)(end - line_start(file, range.end_line)) + 1;
    return range;
}

size_t source_offset(const SourceFile *file, unsigned line, unsigned column)
{
    size_t offset = line_start(file, line) + (column ? column - 1 : 0);
    return MIN(offset, file->length);
}

size_t source_word_end(const SourceFile *file, size_t offset)
{
    if (offset >= file->length || is_line_end(file->text[offset]))
        return offset;
    size_t end = offset;
    while (g_ascii_isalnum(file->text[end]) || file->text[end] == '_')
        end++;
    if (end > offset || !file->text[end])
        return MAX(end, offset + 1);
    return (size_t)(g_utf8_find_next_char(file->text + end, NULL) - file->text);
}

const char *source_copy_line(const SourceFile *file, unsigned line, Arena *arena)
{
    const char *start = file->text + line_start(file, line);
    return arena_substring(arena, start, strcspn(start, "\r\n"));
}

const char *source_current_text(const SourceFile *file)
{
    return file->draft ? file->draft : file->text;
}

void source_overwrite(SourceFile *file, size_t begin, size_t end, const char *replacement)
{
    if (!file->draft)
        file->draft = g_memdup2(file->text, file->length + 1);
    for (size_t i = begin; i < end && i < file->length; i++)
        if (!is_line_end(file->draft[i]))
            file->draft[i] = (char)(*replacement ? *replacement++ : ' ');
}

bool source_differs_from_disk(const Sources *sources, const SourceFile *file)
{
    return file->draft || file->had_mark || file->is_unsaved || file == sources->main;
}

void sources_drop_drafts(Sources *sources)
{
    for (unsigned i = 0; i < sources->files->len; i++)
        g_clear_pointer(&((SourceFile *)sources->files->pdata[i])->draft, g_free);
}
