// One C or C++ file, from its text to host code.
#pragma once

#include "host/code.h"
#include "host/reading/commands.h"

// `path` names the text in ranges and anchors its includes. Everything is put in `arena`.
HostUnit read_host_unit(const char *path, const GString *text, CompileCommands *commands,
                        Arena *arena);
