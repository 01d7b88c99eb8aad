// The one list of rules, in the order of the documentation.
#include "cllint/rule.h"

#include <string.h>

#define RULES(RULE)         \
    RULE(missing_const)     \
    RULE(could_be_constant) \
    RULE(uncoalesced)       \
    RULE(access_qualifier)  \
    RULE(compile_error)     \
    RULE(assumption)

#define DECLARE(name) extern const Rule rule_##name;
RULES(DECLARE)

#define ADDRESS(name) &rule_##name,
const Rule *const all_rules[] = {RULES(ADDRESS)};
const size_t rule_count = G_N_ELEMENTS(all_rules);

const Rule *rule_find(const char *name)
{
    for (size_t i = 0; i < rule_count; i++)
        if (strcmp(all_rules[i]->name, name) == 0)
            return all_rules[i];
    return NULL;
}
