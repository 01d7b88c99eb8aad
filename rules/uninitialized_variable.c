#include "wording.h"

static void report_hazard(const Hazard *hazard, Reporter *reporter)
{
    report(reporter, SEVERITY_ERROR, hazard->party.at.range,
           "uninitialised variable: '%s' is read before anything sets it; give it a first value",
           hazard->name);
}

static void check(const Kernel *kernel, Reporter *reporter)
{
    report_hazards(kernel, reporter, HAZARD_UNINITIALIZED_VARIABLE, report_hazard);
}

const Rule rule_uninitialized_variable = {
    .name = "uninitialized-variable",
    .severity = SEVERITY_ERROR,
    .summary = "A private variable is read before anything sets it",
    .explanation = "A private variable has no value until it is given one.\n\n"
                   "    for (uint k; k < 4; k++)  // needs k = 0\n\n"
                   "The rule reports a read that, on every path, comes before any assignment. It "
                   "covers scalars, vectors and pointers whose address is not taken, and is silent "
                   "when only some paths set the variable, when an inactive `#if` branch names it, "
                   "or when a macro that only the host defines may set it.",
    .check_kernel = check,
};
