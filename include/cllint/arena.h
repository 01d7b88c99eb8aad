// Memory with one owner: everything taken from an arena is freed with it.
#pragma once

#include <glib.h>
#include <stdarg.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

// Zero-filled, and never null.
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
#define ARENA_COPY_ARRAY(arena, Type, array) \
    ((Type *)arena_copy(arena, (array)->data, (array)->len, sizeof(Type)))

const char *arena_string(Arena *arena, const char *text);
const char *arena_substring(Arena *arena, const char *text, size_t length);
const char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *arena_vprintf(Arena *arena, const char *format, va_list values) G_GNUC_PRINTF(2, 0);
