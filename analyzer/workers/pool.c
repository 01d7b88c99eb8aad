// Keeps every worker busy, and holds a finished task back until those before it are delivered.
#include "workers/pool.h"

#include "workers/worker.h"

#include <poll.h>

// A finished task has one of the two.
typedef struct {
    GBytes *response;
    char *cause;
} TaskResult;

typedef struct {
    const Work *work;
    Limits limits;
    Worker *workers;
    unsigned *tasks; // what each busy worker has
    unsigned worker_count;
    GArray *order; // in which the tasks start
    TaskResult *results;
    unsigned started, finished, delivered;
} Pool;

static GBytes *perform(GBytes *request, void *data)
{
    const Work *work = data;
    return work->perform(*(const unsigned *)g_bytes_get_data(request, NULL), work->data);
}

static int largest_first(const void *a, const void *b, void *sizes)
{
    size_t first = ((const size_t *)sizes)[*(const unsigned *)a];
    size_t second = ((const size_t *)sizes)[*(const unsigned *)b];
    return (first < second) - (first > second);
}

// A large task at the end would leave the other workers idle. Only the last ones are reordered, so
// that results keep coming in a long run.
static GArray *order_tasks(const Work *work, unsigned worker_count)
{
    enum { REORDERED_FOR_EACH_WORKER = 16 };
    unsigned count = work->task_count;
    unsigned reordered = work->size_of && worker_count > 1
                             ? MIN(count, REORDERED_FOR_EACH_WORKER * worker_count)
                             : 0;
    g_autofree size_t *sizes = g_new(size_t, count);
    GArray *order = g_array_sized_new(false, false, sizeof(unsigned), count);
    for (unsigned task = 0; task < count; task++) {
        // The sort is stable, so the earlier ones stay in front and in order.
        sizes[task] = task < count - reordered ? SIZE_MAX : work->size_of(task, work->data);
        g_array_append_val(order, task);
    }
    g_array_sort_with_data(order, largest_first, sizes);
    return order;
}

static void hand_out_tasks(Pool *pool)
{
    RequestHandler handler = {pool->limits, perform, (void *)pool->work};
    for (unsigned i = 0; i < pool->worker_count && pool->started < pool->work->task_count; i++) {
        if (pool->workers[i].is_busy)
            continue;
        unsigned task = g_array_index(pool->order, unsigned, pool->started);
        g_autoptr(GBytes) request = g_bytes_new(&task, sizeof task);
        g_autofree char *cause = NULL;
        bool is_taken = worker_send(&pool->workers[i], &handler, request, &cause);
        // The system may allow fewer processes than were asked for; then those that run do it all.
        if (!is_taken && pool->started > pool->finished)
            return;
        pool->tasks[i] = task;
        pool->results[task].cause = g_steal_pointer(&cause);
        pool->started++;
        pool->finished += !is_taken;
    }
    // To end takes a worker some milliseconds, which need not come after the last task.
    for (unsigned i = 0; i < pool->worker_count && pool->started == pool->work->task_count; i++)
        if (!pool->workers[i].is_busy)
            worker_dismiss(&pool->workers[i]);
}

static void collect(Pool *pool, unsigned worker)
{
    TaskResult *result = &pool->results[pool->tasks[worker]];
    result->response = worker_receive(&pool->workers[worker], &result->cause);
    pool->finished++;
}

static void wait_for_responses(Pool *pool)
{
    if (pool->started == pool->finished)
        return;
    if (pool->work->show_progress)
        pool->work->show_progress(pool->finished, pool->work->data);
    g_autofree struct pollfd *sockets = g_new0(struct pollfd, pool->worker_count);
    g_autofree unsigned *busy = g_new0(unsigned, pool->worker_count);
    unsigned count = 0;
    for (unsigned i = 0; i < pool->worker_count; i++) {
        if (pool->workers[i].is_busy) {
            busy[count] = i;
            sockets[count++] = (struct pollfd){.fd = pool->workers[i].socket, .events = POLLIN};
        }
    }
    poll(sockets, count, -1);
    for (unsigned i = 0; i < count; i++)
        if (sockets[i].revents)
            collect(pool, busy[i]);
}

static void clear_result(TaskResult *result)
{
    g_clear_pointer(&result->response, g_bytes_unref);
    g_clear_pointer(&result->cause, g_free);
}

static bool deliver_in_order(Pool *pool)
{
    for (; pool->delivered < pool->work->task_count; pool->delivered++) {
        TaskResult *result = &pool->results[pool->delivered];
        if (!result->response && !result->cause)
            break;
        if (!pool->work->receive(pool->delivered, result->response, result->cause,
                                 pool->work->data))
            return false;
        clear_result(result);
    }
    return true;
}

static bool run_in_this_process(const Work *work)
{
    for (unsigned task = 0; task < work->task_count; task++) {
        g_autoptr(GBytes) response = work->perform(task, work->data);
        if (!work->receive(task, response, NULL, work->data))
            return false;
    }
    return true;
}

bool run_in_workers(const Work *work, PoolOptions options)
{
    if (options.worker_count == 0)
        return run_in_this_process(work);
    Pool pool = {.work = work,
                 .limits = options.limits,
                 .worker_count = MIN(options.worker_count, work->task_count)};
    pool.workers = g_new0(Worker, pool.worker_count);
    pool.tasks = g_new0(unsigned, pool.worker_count);
    pool.order = order_tasks(work, pool.worker_count);
    pool.results = g_new0(TaskResult, work->task_count);

    bool goes_on = true;
    hand_out_tasks(&pool);
    while (goes_on && pool.delivered < work->task_count) {
        wait_for_responses(&pool);
        hand_out_tasks(&pool);
        goes_on = deliver_in_order(&pool);
    }

    for (unsigned i = 0; i < pool.worker_count; i++)
        worker_stop(&pool.workers[i]);
    for (unsigned i = 0; i < work->task_count; i++)
        clear_result(&pool.results[i]);
    g_free(pool.results);
    g_array_unref(pool.order);
    g_free(pool.tasks);
    g_free(pool.workers);
    return goes_on;
}
