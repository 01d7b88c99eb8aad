#include "cllint/finding.h"

#include <string.h>

const char *severity_name(Severity severity)
{
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

bool severity_from_name(const char *name, Severity *severity)
{
    for (Severity candidate = SEVERITY_NOTE; candidate <= SEVERITY_ERROR; candidate++) {
        if (strcmp(name, severity_name(candidate)) == 0) {
            *severity = candidate;
            return true;
        }
    }
    return false;
}

int finding_compare(const Finding *a, const Finding *b)
{
    int order = range_compare(a->range, b->range);
    if (!order)
        order = strcmp(a->rule, b->rule);
    return order ? order : strcmp(a->message, b->message);
}
