// IR generation in this process, which Clang's C API does not offer.
#pragma once

#include <llvm-c/Types.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *name;
    const char *text;
    size_t length;
} MemoryFile;

// Compiles the first of `files`. On an error, returns null and sets `error`, for g_free.
LLVMModuleRef generate_ir(LLVMContextRef context, const MemoryFile *files, size_t file_count,
                          const char *const *arguments, size_t argument_count, char **error);

#ifdef __cplusplus
}
#endif
