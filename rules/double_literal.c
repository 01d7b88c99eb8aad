#include "cllint/rule.h"

// Each of the language's constants, such as M_PI, has a twin in single precision. The user's
// macros have none.
static void propose_suffix(Reporter *reporter, Range range)
{
    const char *literal = reporter_text_to_fix(reporter, range);
    if (!literal ||
        (g_regex_match_simple("^[A-Za-z_]", literal, 0, 0) && !g_str_has_prefix(literal, "M_")))
        return;
    g_autofree char *single = g_strconcat(literal, g_ascii_isalpha(*literal) ? "_F" : "f", NULL);
    report_fix(reporter, FIX_UNSAFE, (Rewrite){&(Replacement){range, single}, 1}, "write %s",
               single);
}

static void check(const Kernel *kernel, Reporter *reporter)
{
    Severity severity = reporter_device(reporter)->is_cpu ? SEVERITY_NOTE : SEVERITY_WARNING;
    for (size_t i = 0; i < kernel->double_literal_count; i++) {
        report(reporter, severity, kernel->double_literals[i],
               "double literal: float arithmetic is done in double here; add the suffix 'f'");
        propose_suffix(reporter, kernel->double_literals[i]);
    }
}

const Rule rule_double_literal = {
    .name = "double-literal",
    .severity = SEVERITY_WARNING,
    .summary = "A literal without f drags float arithmetic into double",
    .explanation =
        "`0.3` is a double, so the float beside it is widened and the operation is done in double. "
        "Most GPUs run that many times slower than float, and some lack it.\n\n"
        "    v[i] = v[i] * 0.3;   // before\n"
        "    v[i] = v[i] * 0.3f;  // after\n\n"
        "The `f` can change the last bits of the result. The rule is silent when the literal is "
        "only converted to float, and with `-cl-single-precision-constant`. On `cpu` it is a note.",
    .check_kernel = check,
};
