#include "wording.h"

#include <inttypes.h>

static void report_limit(const Kernel *kernel, Occupancy occupancy, Reporter *reporter)
{
    static const struct {
        const char *cause, *cure;
    } words[] = {[OCCUPANCY_LOCAL_MEMORY] = {"bytes of __local memory for each group",
                                             "shrink the arrays, or share them in a larger group"},
                 [OCCUPANCY_PRIVATE_ARRAYS] = {"bytes of private arrays for each work-item",
                                               "give each work-item a smaller part"},
                 [OCCUPANCY_GROUP_SIZE] = {"work-items in a group", "use groups of 128 or 256"},
                 [OCCUPANCY_FEW_WORK_ITEMS] = {"work-items in the launch",
                                               "share each one's work out among several"}};
    double percent = 100 * occupancy.share;
    g_autofree char *share = percent < 1 ? g_strdup("under 1") : g_strdup_printf("%.0f", percent);
    report(reporter, SEVERITY_NOTE, kernel->range,
           "low occupancy: with %" PRIu64 " %s, '%s' fills %s%% of the device; %s",
           occupancy.amount, words[occupancy.limit].cause, kernel->name, share,
           words[occupancy.limit].cure);
}

static void check(const Kernel *kernel, Reporter *reporter)
{
    const Estimate *estimate = kernel->estimate;
    if (!estimate || estimate->occupancy.limit == OCCUPANCY_FULL ||
        estimate->occupancy.share > LOW_OCCUPANCY)
        return;
    report_limit(kernel, estimate->occupancy, reporter);
    report_saving(reporter, kernel, &estimate->occupancy.saving);
    report_doubts(reporter, doubt_if(!is_worthwhile(estimate, &estimate->occupancy.saving),
                                     DOUBT_OTHER_BOTTLENECK) |
                                doubt_if(kernel->has_guessed_number, DOUBT_GUESSED_NUMBER));
}

const Rule rule_low_occupancy = {
    .name = "low-occupancy",
    .group = GROUP_PERFORMANCE,
    .severity = SEVERITY_NOTE,
    .summary = "Too few work-items run at a time to keep the device busy",
    .explanation =
        "A GPU hides the wait for a load by running other work-items. It has too few of them "
        "if each group takes much local memory, if each work-item has large private arrays, if "
        "the groups are tiny, or if the launch is small.\n\n"
        "    -__attribute__((reqd_work_group_size(8, 1, 1)))\n"
        "    +__attribute__((reqd_work_group_size(256, 1, 1)))\n"
        "     kernel void twice(global float *v) { v[get_global_id(0)] *= 2; }\n\n"
        "The rule reports a kernel that fills at most half of the device, if the estimate "
        "gains at least a tenth without that limit. It judges the sizes of the group and of "
        "the launch only where they are stated, and it is silent on devices without timings.",
    .check_kernel = check,
};
