// Prints the counts as columns: the number, the rule and its summary.
#include "cli/statistics.h"

#include <string.h>

void count_finding(size_t *counts, const Finding *finding)
{
    for (size_t i = 0; i < rule_count; i++)
        counts[i] += strcmp(all_rules[i]->name, finding->rule) == 0;
}

static int most_first(const void *a, const void *b, void *data)
{
    const size_t *counts = data;
    size_t left = *(const size_t *)a;
    size_t right = *(const size_t *)b;
    if (counts[left] != counts[right])
        return counts[left] > counts[right] ? -1 : 1;
    return strcmp(all_rules[left]->name, all_rules[right]->name);
}

void append_statistics(GString *out, const size_t *counts)
{
    g_autoptr(GArray) order = g_array_new(false, false, sizeof(size_t));
    size_t width = 0;
    for (size_t i = 0; i < rule_count; i++) {
        if (counts[i] > 0) {
            g_array_append_val(order, i);
            width = MAX(width, strlen(all_rules[i]->name));
        }
    }
    g_array_sort_with_data(order, most_first, (void *)counts);
    for (unsigned i = 0; i < order->len; i++) {
        size_t index = g_array_index(order, size_t, i);
        g_string_append_printf(out, "%5zu  %-*s  %s\n", counts[index], (int)width,
                               all_rules[index]->name, all_rules[index]->summary);
    }
}
