#include "lsp/dependencies.h"

#include <sys/stat.h>
#include <time.h>

// All zeros for a file that does not exist.
typedef struct {
    gint64 changed;
    off_t size;
    ino_t inode;
} State;

char *key_of_path(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_filename_to_uri(absolute, NULL, NULL);
}

char *path_of_key(const char *key)
{
    return g_filename_from_uri(key, NULL, NULL);
}

GHashTable *dependencies_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static gint64 nanoseconds(struct timespec time)
{
    return time.tv_sec * G_GINT64_CONSTANT(1000000000) + time.tv_nsec;
}

gint64 file_clock(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return nanoseconds(now);
}

static State state_of(const char *key)
{
    g_autofree char *path = path_of_key(key);
    struct stat file;
    if (!path || stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return (State){0};
    return (State){nanoseconds(file.st_ctim), file.st_size, file.st_ino};
}

bool dependencies_add(GHashTable *dependencies, const char *key, gint64 since)
{
    State state = state_of(key);
    g_hash_table_insert(dependencies, g_strdup(key), g_memdup2(&state, sizeof state));
    // A date in the future comes from another clock, and says nothing.
    return state.changed < since || state.changed / 1000 > g_get_real_time();
}

bool dependencies_refresh(GHashTable *dependencies)
{
    bool has_changed = false;
    GHashTableIter files;
    g_hash_table_iter_init(&files, dependencies);
    for (void *key, *value; g_hash_table_iter_next(&files, &key, &value);) {
        State *then = value;
        State now = state_of(key);
        has_changed |=
            now.changed != then->changed || now.size != then->size || now.inode != then->inode;
        *then = now;
    }
    return has_changed;
}
