#include "wording.h"

static void report_hazard(const Hazard *hazard, Reporter *reporter)
{
    report(
        reporter, SEVERITY_WARNING, hazard->party.at.range,
        "unguarded access: work-items beyond '%s' also reach '%s' here; move it inside the check",
        hazard->detail, hazard->name);
    report_note(reporter, hazard->other.at.range, "the index is checked against '%s' here",
                hazard->detail);
}

static void check(const Kernel *kernel, Reporter *reporter)
{
    report_hazards(kernel, reporter, HAZARD_UNGUARDED, report_hazard);
}

const Rule rule_unguarded_access = {
    .name = "unguarded-access",
    .severity = SEVERITY_WARNING,
    .summary = "An access lies outside the length check that guards its index elsewhere",
    .explanation = "A launch is usually rounded up to whole work-groups, and a guard like `i < n` "
                   "keeps the extra work-items away from memory. An access at the same index "
                   "outside the guard runs past the buffer.\n\n"
                   "    float v = in[i];        // before the guard\n"
                   "    if (i < n) out[i] = v;\n\n"
                   "The rule is silent when the kernel stores a constant beyond the length or does "
                   "other work there, since its buffers are then padded on purpose.",
    .check_kernel = check,
};
