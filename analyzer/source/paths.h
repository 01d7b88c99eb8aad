// Other spellings of a path. The caller frees them.
#pragma once

// Absolute, and free of links if the file exists.
char *real_path(const char *path);

// `path` from `folder`, through ".." if need be. Both start at the working directory.
char *path_from(const char *folder, const char *path);
