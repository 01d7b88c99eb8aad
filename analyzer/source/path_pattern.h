// File patterns as in .gitignore: `*`, `?` and `[a-z]` within a name, and `**` for any folders.
#pragma once

// The rest of `path` after `folder`, or null if it is not below it. Both are canonical.
const char *path_below(const char *folder, const char *path);

typedef enum { MATCH_NONE, MATCH_FOLDER_ABOVE, MATCH_PATH } PathMatch;

// A pattern with a slash before its end starts at `folder`; any other matches a name at any depth.
// `folder` and `path` are canonical.
PathMatch match_path(const char *pattern, const char *folder, const char *path);
