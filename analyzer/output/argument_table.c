#include "output/argument_table.h"

#include "cllint/arena.h"
#include "output/terminal.h"

enum { COLUMN_COUNT = 7, COLUMN_GAP = 2 };

typedef struct {
    const char *cells[COLUMN_COUNT];
} Row;

static const Row titles = {
    {"argument", "type", "space", "access", "pattern", "could be", "host flag"}};
static const char not_applicable[] = "-";

bool argument_has_pattern(const Argument *argument)
{
    return (argument->type_class == TYPE_POINTER || argument->type_class == TYPE_IMAGE) &&
           argument->access != ACCESS_NONE;
}

static const char *join(Arena *arena, GPtrArray *words)
{
    g_ptr_array_add(words, NULL);
    g_autofree char *joined = g_strjoinv(", ", (char **)words->pdata);
    return arena_string(arena, joined);
}

static const char *describe_pattern(Arena *arena, const Kernel *kernel, const Argument *argument)
{
    if (!argument_has_pattern(argument))
        return not_applicable;
    g_autoptr(GPtrArray) strides = g_ptr_array_new();
    for (size_t i = 0; i < kernel->access_count; i++) {
        const Access *access = &kernel->accesses[i];
        if (access->argument == argument && access->stride &&
            !g_ptr_array_find_with_equal_func(strides, access->stride, g_str_equal, NULL))
            g_ptr_array_add(strides, (void *)access->stride);
    }
    const char *name = pattern_name(argument->pattern);
    if (argument->pattern != PATTERN_STRIDED || strides->len == 0)
        return name;
    return arena_printf(arena, "%s (%s)", name, join(arena, strides));
}

static const char *describe_qualifiers(Arena *arena, unsigned qualifiers)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned bit = 1; bit <= qualifiers; bit <<= 1)
        if (qualifiers & bit)
            g_ptr_array_add(names, (void *)qualifier_name(bit));
    return qualifiers ? join(arena, names) : not_applicable;
}

static Row describe(Arena *arena, const Kernel *kernel, const Argument *argument)
{
    const char *host_flag = host_flag_name(argument->host_flag);
    return (Row){{
        *argument->name ? argument->name : not_applicable,
        argument->type,
        space_name(argument->space),
        argument->type_class == TYPE_VALUE ? not_applicable : access_mode_name(argument->access),
        describe_pattern(arena, kernel, argument),
        describe_qualifiers(arena, argument->could_be),
        host_flag ? host_flag : not_applicable,
    }};
}

static void append_rows(GString *out, const Row *rows, size_t count)
{
    size_t widths[COLUMN_COUNT] = {0};
    for (size_t row = 0; row < count; row++)
        for (size_t column = 0; column < COLUMN_COUNT; column++)
            widths[column] = MAX(widths[column], printable_width(rows[row].cells[column]));

    for (size_t row = 0; row < count; row++) {
        size_t padding = 0;
        for (size_t column = 0; column < COLUMN_COUNT; column++) {
            append_repeated(out, ' ', padding + COLUMN_GAP);
            append_printable(out, rows[row].cells[column]);
            padding = widths[column] - printable_width(rows[row].cells[column]);
        }
        g_string_append_c(out, '\n');
    }
}

static const char *describe_launch(Arena *arena, const Kernel *kernel)
{
    if (!kernel->analyzed)
        return "not analysed";
    return arena_printf(arena, "work-group %ux%ux%u%s", kernel->local_size[0],
                        kernel->local_size[1], kernel->local_size[2],
                        kernel->local_size_is_assumed ? " (assumed)" : "");
}

void append_argument_table(GString *out, bool color, const Kernel *kernel)
{
    g_autoptr(Arena) arena = arena_new();
    append_styled(out, color, STYLE_BOLD,
                  arena_printf(arena, "%s:%u: kernel '%s'", kernel->range.path, kernel->range.line,
                               kernel->name));
    g_string_append_printf(out, ", %s\n", describe_launch(arena, kernel));

    if (kernel->argument_count == 0) {
        g_string_append(out, kernel->analyzed ? "  no arguments\n\n" : "\n");
        return;
    }
    Row *rows = ARENA_NEW(arena, Row, kernel->argument_count + 1);
    rows[0] = titles;
    for (size_t i = 0; i < kernel->argument_count; i++)
        rows[i + 1] = describe(arena, kernel, &kernel->arguments[i]);
    append_rows(out, rows, kernel->argument_count + 1);
    g_string_append_c(out, '\n');
}
