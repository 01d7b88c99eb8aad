#include "workers/watchdog.h"

#include <malloc.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_OUT_OF_TIME = 100, EXIT_OUT_OF_MEMORY, EXIT_OUT_OF_STACK };

enum {
    CHECK_MICROSECONDS = 10 * 1000,
    STACK_BYTES = 8 << 20,   // what Clang expects to have
    LARGEST_FRAME = 1 << 20, // how far past the stack's end a fault may be
    HANDLER_STACK_BYTES = 1 << 16,
};

struct Watch {
    Limits limits;
    uint64_t memory_at_start;
    GAsyncQueue *stop;
    GThread *thread;
};

// A signal handler can be told nothing but through globals.
static uintptr_t stack_top;
static struct sigaction earlier_fault_action;

static void on_fault(int signal_number, siginfo_t *fault, void *context G_GNUC_UNUSED)
{
    if (stack_top - (uintptr_t)fault->si_addr < STACK_BYTES + LARGEST_FRAME)
        _exit(EXIT_OUT_OF_STACK);
    // Any other fault happens again on return, and takes its usual course.
    sigaction(signal_number, &earlier_fault_action, NULL);
}

static void set_limit(int resource, rlim_t amount)
{
    struct rlimit limit = {0};
    getrlimit(resource, &limit);
    limit.rlim_cur = MIN(amount, limit.rlim_max);
    setrlimit(resource, &limit);
}

void confine_worker(void)
{
    // libclang would parse on a thread of its own, and carry on after a crash in a broken state.
    g_setenv("LIBCLANG_NOTHREADS", "1", true);
    g_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", true);
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_STACK, STACK_BYTES);

    static char handler_stack[HANDLER_STACK_BYTES];
    stack_top = (uintptr_t)__builtin_frame_address(0);
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    sigaction(SIGSEGV,
              &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK},
              &earlier_fault_action);
}

// Resident memory that no file backs. A cap on address space would not do: AddressSanitizer
// reserves terabytes, and a failed allocation looks like any other crash.
static uint64_t memory_in_use(void)
{
    g_autofree char *pages = NULL;
    if (!g_file_get_contents("/proc/self/statm", &pages, NULL, NULL))
        return 0;
    char *next = pages;
    g_ascii_strtoull(next, &next, 10);
    uint64_t resident = g_ascii_strtoull(next, &next, 10);
    uint64_t from_files = g_ascii_strtoull(next, &next, 10);
    return (resident - from_files) * (uint64_t)sysconf(_SC_PAGESIZE);
}

static void *keep_watch(void *data)
{
    const Watch *watch = data;
    double seconds = 0;
    int64_t checked = g_get_monotonic_time();
    while (!g_async_queue_timeout_pop(watch->stop, CHECK_MICROSECONDS)) {
        // A long gap means that the user suspended the run, which is not the file's doing.
        int64_t now = g_get_monotonic_time();
        seconds += (double)MIN(now - checked, G_USEC_PER_SEC) / G_USEC_PER_SEC;
        checked = now;
        if (memory_in_use() > watch->memory_at_start + watch->limits.memory_bytes)
            _exit(EXIT_OUT_OF_MEMORY);
        if (seconds > watch->limits.seconds)
            _exit(EXIT_OUT_OF_TIME);
    }
    return NULL;
}

Watch *watch_start(Limits limits)
{
    // What earlier files left in the heap must count neither for nor against this one. A little
    // may stay, as pages that are given back cost time to get again.
    if (memory_in_use() > limits.memory_bytes / 16)
        malloc_trim(0);
    Watch *watch = g_new0(Watch, 1);
    *watch = (Watch){limits, memory_in_use(), g_async_queue_new(), NULL};
    watch->thread = g_thread_new("watchdog", keep_watch, watch);
    return watch;
}

void watch_end(Watch *watch)
{
    g_async_queue_push(watch->stop, watch);
    g_thread_join(watch->thread);
    g_async_queue_unref(watch->stop);
    g_free(watch);
}

char *describe_worker_end(int wait_status, Limits limits)
{
    if (WIFSIGNALED(wait_status))
        return g_strdup_printf("its worker process died (%s)", g_strsignal(WTERMSIG(wait_status)));
    switch (WEXITSTATUS(wait_status)) {
    case EXIT_OUT_OF_TIME:
        return g_strdup_printf("it took longer than %g s (--timeout); it is very large, or a macro "
                               "or an include never ends",
                               limits.seconds);
    case EXIT_OUT_OF_MEMORY:
        return g_strdup_printf("it needed more than %g MiB of memory (--memory-limit); it is very "
                               "large, or a macro or an include never ends",
                               (double)limits.memory_bytes / (1 << 20));
    case EXIT_OUT_OF_STACK:
        return g_strdup("the compiler's stack overflowed; an expression, a statement or a macro is "
                        "nested too deeply");
    default:
        return g_strdup_printf("its worker process ended with status %d", WEXITSTATUS(wait_status));
    }
}
