// Counts findings by rule, for --statistics.
#pragma once

#include "cllint/rule.h"

// `counts` has one number for each of `all_rules`.
void count_finding(size_t *counts, const Finding *finding);

// A line for each rule that has findings, the most frequent first.
void append_statistics(GString *out, const size_t *counts);
