// For tests that set up repositories: command lines for sh, with the built cllint first on PATH.
#pragma once

#include "support/program.h"

// Git reads none of the user's settings, and standard error is joined to `out`.
Outcome *run_shell(const char *script);

// The test fails unless every command succeeds.
void shell(const char *script);

#define GIT_INIT "git init -q . && "
#define GIT_COMMIT "git add -A && git commit -qm change"

void assert_file_holds(const char *path, const char *text);

// A helper with one finding on its second line, and a kernel that uses it.
#define FAR_HELPER(comment) \
    "int far(global const int *in)\n{ return in[get_global_id(0) * 32]; }" comment "\n"
#define CALLS_FAR_IN(header, name)                                  \
    "#include \"" header "\"\n"                                     \
    "kernel void " name "(global const int *in, global int *out)\n" \
    "{ out[get_global_id(0)] = far(in); }\n"
