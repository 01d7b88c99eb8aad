// Lints the paths of a command line, and prints what each file gives as soon as it is known.
#pragma once

#include "cli/command.h"
#include "cli/options.h"

ExitStatus lint_paths(const Options *options);
