// Small requests are cut from shared pages, because the analysis makes very many of them.
#include "cllint/arena.h"

#include <stdalign.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
// Every request on its own, so that an overrun is seen.
enum { FIRST_PAGE_BYTES = 0, LARGEST_PAGE_BYTES = 0 };
#else
// Most arenas stay small.
enum { FIRST_PAGE_BYTES = 512, LARGEST_PAGE_BYTES = 32 * 1024 };
#endif

struct Arena {
    GPtrArray *allocations;
    char *next;
    size_t bytes_left, page_bytes;
};

Arena *arena_new(void)
{
    Arena *arena = g_new0(Arena, 1);
    arena->allocations = g_ptr_array_new_with_free_func(g_free);
    return arena;
}

void arena_free(Arena *arena)
{
    g_ptr_array_unref(arena->allocations);
    g_free(arena);
}

static void *allocate(Arena *arena, size_t bytes)
{
    void *memory = g_malloc(bytes);
    g_ptr_array_add(arena->allocations, memory);
    return memory;
}

static void *take(Arena *arena, size_t bytes)
{
    if (bytes > LARGEST_PAGE_BYTES / 4)
        return allocate(arena, bytes);

    bytes = (bytes + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    if (bytes > arena->bytes_left) {
        arena->page_bytes =
            MIN(2 * MAX(arena->page_bytes, bytes) + FIRST_PAGE_BYTES, LARGEST_PAGE_BYTES);
        arena->next = allocate(arena, arena->page_bytes);
        arena->bytes_left = arena->page_bytes;
    }
    void *memory = arena->next;
    arena->next += bytes;
    arena->bytes_left -= bytes;
    return memory;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    size_t bytes = MAX(count * size, 1);
    return memset(take(arena, bytes), 0, bytes);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    return count > 0 && size > 0 ? memcpy(take(arena, count * size), items, count * size)
                                 : arena_alloc(arena, count, size);
}

const char *arena_substring(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1, 1), text, length);
}

const char *arena_string(Arena *arena, const char *text)
{
    return text ? arena_substring(arena, text, strlen(text)) : NULL;
}

const char *arena_vprintf(Arena *arena, const char *format, va_list values)
{
    char *text = g_strdup_vprintf(format, values);
    g_ptr_array_add(arena->allocations, text);
    return text;
}

const char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *text = arena_vprintf(arena, format, values);
    va_end(values);
    return text;
}
