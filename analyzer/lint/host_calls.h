// Runs the rules about host calls, once the kernels of a run are known.
#pragma once

#include "cllint/host.h"
#include "cllint/lint.h"

// `text` is that of the file at `path`, in which the programs of `host` start. The report has no
// kernels, and its suppressions are applied; `needed` is as for apply_suppressions.
Report *lint_host_calls(const char *path, const GString *text, const Host *host,
                        const Settings *settings, GArray *needed);
