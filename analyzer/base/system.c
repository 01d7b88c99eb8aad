// Extended attributes, the heap, memfd, prctl and /proc.
#define _GNU_SOURCE // NOLINT: for memfd_create
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <linux/limits.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/xattr.h>
#include <unistd.h>

bool copy_attributes(const char *from, int to)
{
    char names[XATTR_LIST_MAX];
    char value[XATTR_SIZE_MAX];
    // A new file inherits this from its folder, and the old one may not have had it.
    fremovexattr(to, "system.posix_acl_access");
    ssize_t length = listxattr(from, names, XATTR_LIST_MAX);
    for (const char *name = names; name < names + MAX(length, 0); name += strlen(name) + 1) {
        ssize_t size = getxattr(from, name, value, XATTR_SIZE_MAX);
        bool is_copied = size >= 0 && fsetxattr(to, name, value, (size_t)size, 0) == 0;
        if (!is_copied && !g_str_has_prefix(name, "security."))
            return false;
    }
    return length >= 0 || errno == ENOTSUP;
}

// Clang takes and frees megabytes for each parse, and Z3 for each context. Pages that went back to
// the system in between would have to be cleared and mapped again, and small ones one by one.
void tune_heap(void)
{
    enum { STEP = 128 << 20, LARGEST_IN_HEAP = 32 << 20, HUGE_PAGE = 2 << 20 };
    mallopt(M_TOP_PAD, STEP);
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    char *start = sbrk(0);
    start += -(uintptr_t)start % HUGE_PAGE;
    g_free(g_malloc(HUGE_PAGE)); // takes the first step
    char *end = sbrk(0);
    if (end > start)
        madvise(start, (size_t)(end - start), MADV_HUGEPAGE);
}

// Null unless the program is linked with mimalloc.
extern void mi_collect(bool is_forced) __attribute__((weak));

void trim_heap(void)
{
    if (mi_collect)
        mi_collect(true);
    malloc_trim(0);
}

char *program_path(void)
{
    return g_file_read_link("/proc/self/exe", NULL);
}

void end_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

uint64_t private_pages_in_use(void)
{
    char text[128] = "";
    int file = open("/proc/self/statm", O_RDONLY);
    if (file < 0)
        return 0;
    ssize_t length = read(file, text, sizeof text);
    close(file);
    uint64_t pages[3] = {0}; // in all, resident, and from files
    for (ssize_t i = 0, field = 0; i < length && field < 3; i++) {
        if (text[i] == ' ')
            field++;
        else
            pages[field] = pages[field] * 10 + (uint64_t)(text[i] - '0');
    }
    return pages[1] - pages[2];
}

FILE *open_memory_file(void)
{
    return fdopen(memfd_create("cllint", MFD_CLOEXEC), "w+");
}
