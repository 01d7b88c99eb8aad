// The calls that only Linux has. A port to another system starts here.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Copies the extended attributes, and with them the access control list, to an open file. False,
// with errno set, if one is lost that the file's owner could have set.
bool copy_attributes(const char *from, int to);

// Sets glibc's malloc up for a compiler's work. It only affects speed.
void tune_heap(void);

// Gives freed memory back to the system.
void trim_heap(void);

// Of this program's file, without links. Null if it is not known. The caller frees it.
char *program_path(void);

// However the parent ends, even by SIGKILL, the kernel then ends this process.
void end_with_parent(void);

// Resident pages that no file backs. A signal handler may call it.
uint64_t private_pages_in_use(void);

// A file without a name, which a child process can read. Null, with errno set, if there is none.
FILE *open_memory_file(void);
