// The cllint command. All that it does is in the library.
#include "cli/command.h"

#include <malloc.h>

// Clang takes and frees megabytes for each parse. Pages that went back to the system in between
// would have to be cleared and mapped again.
enum { HEAP_STEP = 1 << 20, LARGEST_IN_HEAP = 8 << 20, KEPT_FREE = 32 << 20 };

int main(int argc, char **argv)
{
    mallopt(M_TOP_PAD, HEAP_STEP);
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TRIM_THRESHOLD, KEPT_FREE);
    return run_command((const char *const *)argv + (argc > 0));
}
