#include "cli/workers.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t process; // 0 if none is running
    int socket;
    bool is_busy;
    unsigned task;
} Worker;

// A finished task has one of the two.
typedef struct {
    GBytes *answer;
    char *cause;
} Ending;

typedef struct {
    const Work *work;
    Worker *workers;
    unsigned worker_count;
    Ending *endings;
    unsigned started, finished, delivered;
} Pool;

// Both are false if the other side has gone.
static bool send_all(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool receive_all(int socket, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = read(socket, (char *)bytes + done, size - done);
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static void serve(const Work *work, int socket)
{
    confine_worker();
    for (unsigned task = 0; receive_all(socket, &task, sizeof task);) {
        Watch *watch = watch_start(work->limits);
        g_autoptr(GBytes) answer = work->perform(task, work->data);
        watch_end(watch);
        size_t size = 0;
        const void *bytes = g_bytes_get_data(answer, &size);
        if (!send_all(socket, &size, sizeof size) || !send_all(socket, bytes, size))
            return;
    }
}

// Returns 0, or the number of the error.
static int start_worker(Pool *pool, Worker *worker)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return errno;
    pid_t parent = getpid();
    pid_t process = fork();
    int failure = process < 0 ? errno : 0;
    if (process == 0) {
        // However the parent ends, even by SIGKILL, the kernel then ends the worker.
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(ends[0]);
        for (unsigned i = 0; i < pool->worker_count; i++)
            if (pool->workers[i].process)
                close(pool->workers[i].socket);
        if (getppid() == parent)
            serve(pool->work, ends[1]);
        exit(EXIT_SUCCESS);
    }
    close(ends[1]);
    if (process < 0)
        close(ends[0]);
    else
        *worker = (Worker){.process = process, .socket = ends[0]};
    return failure;
}

// Returns the worker's wait status. One that is idle ends when its socket closes.
static int stop_worker(Worker *worker)
{
    int status = 0;
    close(worker->socket);
    waitpid(worker->process, &status, 0);
    *worker = (Worker){0};
    return status;
}

static void finish(Pool *pool, unsigned task, Ending ending)
{
    pool->endings[task] = ending;
    pool->finished++;
}

static void hand_out_tasks(Pool *pool)
{
    for (unsigned i = 0; i < pool->worker_count && pool->started < pool->work->task_count; i++) {
        Worker *worker = &pool->workers[i];
        if (worker->is_busy)
            continue;
        int failure = worker->process ? 0 : start_worker(pool, worker);
        // The system may allow fewer processes than were asked for; then those that run do it all.
        if (failure && pool->started > pool->finished)
            return;
        unsigned task = pool->started++;
        if (failure) {
            finish(pool, task,
                   (Ending){.cause = g_strdup_printf("no worker process could be started (%s)",
                                                     g_strerror(failure))});
            continue;
        }
        worker->is_busy = true;
        worker->task = task;
        send_all(worker->socket, &task, sizeof task); // a dead worker shows when its answer is read
    }
}

static void collect(Pool *pool, Worker *worker)
{
    unsigned task = worker->task;
    size_t size = 0;
    bool has_size = receive_all(worker->socket, &size, sizeof size);
    g_autofree void *bytes = has_size ? g_malloc(size) : NULL;
    worker->is_busy = false;
    if (has_size && receive_all(worker->socket, bytes, size))
        finish(pool, task, (Ending){.answer = g_bytes_new_take(g_steal_pointer(&bytes), size)});
    else
        finish(pool, task,
               (Ending){.cause = describe_worker_end(stop_worker(worker), pool->work->limits)});
}

static void wait_for_answers(Pool *pool)
{
    if (pool->started == pool->finished)
        return;
    pool->work->show_progress(pool->finished, pool->work->data);
    g_autofree struct pollfd *sockets = g_new0(struct pollfd, pool->worker_count);
    g_autofree Worker **busy = g_new0(Worker *, pool->worker_count);
    unsigned count = 0;
    for (unsigned i = 0; i < pool->worker_count; i++) {
        if (pool->workers[i].is_busy) {
            busy[count] = &pool->workers[i];
            sockets[count++] = (struct pollfd){.fd = pool->workers[i].socket, .events = POLLIN};
        }
    }
    poll(sockets, count, -1);
    for (unsigned i = 0; i < count; i++)
        if (sockets[i].revents)
            collect(pool, busy[i]);
}

static void clear_ending(Ending *ending)
{
    g_clear_pointer(&ending->answer, g_bytes_unref);
    g_clear_pointer(&ending->cause, g_free);
}

static bool deliver_in_order(Pool *pool)
{
    for (; pool->delivered < pool->started; pool->delivered++) {
        Ending *ending = &pool->endings[pool->delivered];
        if (!ending->answer && !ending->cause)
            break;
        if (!pool->work->receive(pool->delivered, ending->answer, ending->cause, pool->work->data))
            return false;
        clear_ending(ending);
    }
    return true;
}

bool run_in_workers(const Work *work)
{
    // If whoever started cllint ignores this signal, no worker's status could be had.
    signal(SIGCHLD, SIG_DFL);
    Pool pool = {.work = work, .worker_count = MIN(work->worker_count, work->task_count)};
    pool.workers = g_new0(Worker, pool.worker_count);
    pool.endings = g_new0(Ending, work->task_count);

    bool goes_on = true;
    hand_out_tasks(&pool);
    while (goes_on && pool.delivered < work->task_count) {
        wait_for_answers(&pool);
        hand_out_tasks(&pool);
        goes_on = deliver_in_order(&pool);
    }

    for (unsigned i = 0; i < pool.worker_count; i++) {
        if (pool.workers[i].is_busy)
            kill(pool.workers[i].process, SIGKILL);
        if (pool.workers[i].process)
            stop_worker(&pool.workers[i]);
    }
    for (unsigned i = 0; i < work->task_count; i++)
        clear_ending(&pool.endings[i]);
    g_free(pool.endings);
    g_free(pool.workers);
    return goes_on;
}
