// Takes the build options out of a command line. GLib's parser would read -cl-mad-enable as a
// string of one-letter options.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Adds each of the null-terminated `words` to `build`, or, if it is a path, one of `entries` or
// the value of one, to `own`. Fails on any other option.
bool separate_words(const char *const *words, const GOptionEntry *entries, GStrvBuilder *own,
                    GStrvBuilder *build, GError **error);
