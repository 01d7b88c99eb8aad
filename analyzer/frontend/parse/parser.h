// A parse that gives libclang's tree in less time. It needs hooks that Clang's C API lacks.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "frontend/parse/skipper.h"

#include <clang-c/Index.h>

// As clang_parseTranslationUnit2 with a preprocessing record and KeepGoing, but the tree cannot be
// reparsed or asked for completions. `skipper` may be null. Null if the file is left to libclang:
// it is C++, Clang objects to the arguments, or a short cut has failed.
CXTranslationUnit parse_opencl_c(const char *path, const char *const *arguments,
                                 size_t argument_count, const struct CXUnsavedFile *drafts,
                                 size_t draft_count, Skipper *skipper);

#ifdef __cplusplus
}
#endif
