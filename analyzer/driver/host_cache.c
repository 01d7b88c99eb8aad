// An entry is stamped with a checksum of its text and of the state of its dependencies on disk.
#include "driver/host_cache.h"

#include "embedded/embedded.h"
#include "host/reading/includes.h"
#include "host/reading/read.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    GPtrArray *dependencies;
    char *stamp;
    GBytes *unit;
} Entry;

typedef struct {
    char *stamp;
    bool is_host;
} Verdict;

struct HostCache {
    GHashTable *entries;  // by path
    GHashTable *verdicts; // likewise
};

static void free_entry(void *item)
{
    Entry *entry = item;
    g_ptr_array_unref(entry->dependencies);
    g_free(entry->stamp);
    g_bytes_unref(entry->unit);
    g_free(entry);
}

static void free_verdict(void *item)
{
    g_free(((Verdict *)item)->stamp);
    g_free(item);
}

HostCache *host_cache_new(void)
{
    HostCache *cache = g_new0(HostCache, 1);
    cache->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry);
    cache->verdicts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_verdict);
    return cache;
}

void host_cache_free(HostCache *cache)
{
    g_hash_table_unref(cache->entries);
    g_hash_table_unref(cache->verdicts);
    g_free(cache);
}

static void add_database_paths(GPtrArray *paths, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (strcmp(folder, path) == 0)
        return;
    g_ptr_array_add(paths, g_build_filename(folder, "compile_commands.json", NULL));
    g_ptr_array_add(paths, g_build_filename(folder, "build", "compile_commands.json", NULL));
    add_database_paths(paths, folder);
}

static char *stamp_of(const GString *text, const GPtrArray *dependencies)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(sum, (const guchar *)text->str, (gssize)text->len);
    for (unsigned i = 0; i < dependencies->len; i++) {
        struct stat file;
        if (stat(dependencies->pdata[i], &file) != 0)
            continue;
        gint64 state[] = {(gint64)file.st_ino, file.st_size, file.st_ctim.tv_sec,
                          file.st_ctim.tv_nsec};
        g_checksum_update(sum, (const guchar *)state, sizeof state);
    }
    return g_strdup(g_checksum_get_string(sum));
}

GBytes *host_cache_read(HostCache *cache, const char *path, const GString *text)
{
    // The headers are looked for each time, since one that was missing may have come.
    g_autoptr(GPtrArray) dependencies = find_project_headers(path, text->str);
    add_database_paths(dependencies, path);
    g_autofree char *stamp = stamp_of(text, dependencies);
    Entry *entry = g_hash_table_lookup(cache->entries, path);
    if (entry && strcmp(entry->stamp, stamp) == 0)
        return g_bytes_ref(entry->unit);

    g_autoptr(Arena) arena = arena_new();
    g_autoptr(CompileCommands) commands = compile_commands_new();
    HostUnit unit = read_host_unit(path, text, commands, arena);
    entry = g_new0(Entry, 1);
    *entry =
        (Entry){g_steal_pointer(&dependencies), g_steal_pointer(&stamp), host_unit_pack(&unit)};
    g_hash_table_insert(cache->entries, g_strdup(path), entry);
    return g_bytes_ref(entry->unit);
}

bool host_cache_is_host(HostCache *cache, const char *path, const GString *text)
{
    g_autofree char *stamp = stamp_of(text, &(GPtrArray){0});
    Verdict *verdict = g_hash_table_lookup(cache->verdicts, path);
    if (!verdict || strcmp(verdict->stamp, stamp) != 0) {
        verdict = g_new(Verdict, 1);
        *verdict = (Verdict){g_steal_pointer(&stamp), is_opencl_host(path, text->str, text->len)};
        g_hash_table_insert(cache->verdicts, g_strdup(path), verdict);
    }
    return verdict->is_host;
}

const GPtrArray *host_cache_dependencies(const HostCache *cache, const char *path)
{
    const Entry *entry = g_hash_table_lookup(cache->entries, path);
    return entry ? entry->dependencies : NULL;
}
