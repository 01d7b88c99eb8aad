// Keeps parsed host files from one run to the next. Parsing C++ takes a second, which an editor
// cannot spend at every edit of a kernel. An entry holds while the file's text, its headers in the
// project and the compilation database are unchanged.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct HostCache HostCache;

HostCache *host_cache_new(void);
void host_cache_free(HostCache *cache);

// The packed HostUnit of the file at the absolute `path`, which is parsed only if need be.
GBytes *host_cache_read(HostCache *cache, const char *path, const GString *text);

// As is_opencl_host, whose search for kernel strings is too slow for a whole project at each edit.
bool host_cache_is_host(HostCache *cache, const char *path, const GString *text);

// The other paths that the entry of `path` depends on, whether or not they exist. Null without one.
const GPtrArray *host_cache_dependencies(const HostCache *cache, const char *path);
