#include "workers/watchdog.h"

#include "base/system.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_OUT_OF_TIME = 100, EXIT_OUT_OF_MEMORY, EXIT_OUT_OF_STACK };

enum {
    CHECK_MICROSECONDS = 10 * 1000,
    STACK_BYTES = 8 << 20,   // what Clang expects to have
    LARGEST_FRAME = 1 << 20, // how far past the stack's end a fault may be
    HANDLER_STACK_BYTES = 1 << 16,
};

// A signal handler can be told nothing but through globals.
static uintptr_t stack_top;
static struct sigaction earlier_fault_action;
static volatile double seconds_left;
static volatile uint64_t most_memory;
static uint64_t page_bytes;
static struct rusage last_usage;

static void on_fault(int signal_number, siginfo_t *fault, void *context G_GNUC_UNUSED)
{
    if (stack_top - (uintptr_t)fault->si_addr < STACK_BYTES + LARGEST_FRAME)
        _exit(EXIT_OUT_OF_STACK);
    // Any other fault happens again on return, and takes its usual course.
    sigaction(signal_number, &earlier_fault_action, NULL);
}

// Resident memory that no file backs. A cap on address space would not do: AddressSanitizer
// reserves terabytes, and a failed allocation looks like any other crash.
static uint64_t memory_in_use(void)
{
    return private_pages_in_use() * page_bytes;
}

static double processor_seconds(const struct rusage *usage)
{
    return (double)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) +
           (double)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / G_USEC_PER_SEC;
}

// Waiting for a core on a busy machine is not the file's doing. Waiting for input is, as an
// include may name a pipe.
static double seconds_since_last_tick(void)
{
    struct rusage before = last_usage;
    getrusage(RUSAGE_SELF, &last_usage);
    double used = processor_seconds(&last_usage) - processor_seconds(&before);
    bool has_slept = last_usage.ru_nvcsw != before.ru_nvcsw;
    return has_slept ? MAX(used, (double)CHECK_MICROSECONDS / G_USEC_PER_SEC) : used;
}

// A thread would make every malloc take a lock. Ticks do not pile up while the user has suspended
// the run, which is not the file's doing.
static void on_tick(int signal_number G_GNUC_UNUSED)
{
    int earlier_error = errno;
    if (memory_in_use() > most_memory)
        _exit(EXIT_OUT_OF_MEMORY);
    seconds_left -= seconds_since_last_tick();
    if (seconds_left < 0)
        _exit(EXIT_OUT_OF_TIME);
    errno = earlier_error;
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
    // Clang would compile `#pragma clang module build` to a temporary file, and leave that behind.
    g_setenv("TMPDIR", "/dev/null", true);
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_STACK, STACK_BYTES);

    static char handler_stack[HANDLER_STACK_BYTES];
    stack_top = (uintptr_t)__builtin_frame_address(0);
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    sigaction(SIGSEGV,
              &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK},
              &earlier_fault_action);

    page_bytes = (uint64_t)sysconf(_SC_PAGESIZE);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    sigset_t ticks;
    sigemptyset(&ticks);
    sigaddset(&ticks, SIGALRM);
    sigprocmask(SIG_UNBLOCK, &ticks, NULL);
}

void watch_start(Limits limits)
{
    // What earlier files left in the heap must count neither for nor against this one. A little
    // may stay, as pages that are given back cost time to get again.
    if (memory_in_use() > limits.memory_bytes / 16)
        trim_heap();
    seconds_left = limits.seconds;
    getrusage(RUSAGE_SELF, &last_usage);
    most_memory = memory_in_use() + limits.memory_bytes;
    struct timeval tick = {.tv_usec = CHECK_MICROSECONDS};
    setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL);
}

void watch_end(void)
{
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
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
