// An editor asks about one document, but its findings depend on the other side: a kernel's on the
// host code that builds and launches it, and a host's on its kernels. This finds those files in the
// project by their words alone, so that the document is linted as in a run on the whole project.
#pragma once

#include "driver/host_cache.h"
#include "driver/plan.h"

// `plan` is from plan_document. The new tasks are not reported.
void plan_add_related_files(Plan *plan, HostCache *cache);
