#include "output/table.h"

#include "output/terminal.h"

enum { COLUMN_GAP = 2 };

void append_table(GString *out, const Row *rows, size_t count)
{
    size_t widths[MAX_COLUMNS] = {0};
    for (size_t row = 0; row < count; row++)
        for (size_t column = 0; column < MAX_COLUMNS && rows[row].cells[column]; column++)
            widths[column] = MAX(widths[column], printable_width(rows[row].cells[column]));

    for (size_t row = 0; row < count; row++) {
        size_t padding = 0;
        for (size_t column = 0; column < MAX_COLUMNS && rows[row].cells[column]; column++) {
            append_repeated(out, ' ', padding + COLUMN_GAP);
            append_printable(out, rows[row].cells[column]);
            padding = widths[column] - printable_width(rows[row].cells[column]);
        }
        g_string_append_c(out, '\n');
    }
}
