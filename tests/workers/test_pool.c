// The order in which tasks start, and in which their results come.
#include "support/program.h"
#include "workers/pool.h"

enum { TASK_COUNT = 40 };

// Answers with the number of tasks that this worker has had before.
static GBytes *perform(unsigned task G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    static unsigned count;
    count++;
    return g_bytes_new(&(unsigned){count - 1}, sizeof count);
}

static bool receive(unsigned task, GBytes *response, const char *cause, void *data)
{
    GArray *turns = data;
    assert_null(cause);
    assert_int_equal(task, turns->len);
    g_array_append_vals(turns, g_bytes_get_data(response, NULL), 1);
    return true;
}

static size_t size_of(unsigned task, void *data G_GNUC_UNUSED)
{
    return task;
}

static GArray *turns_of(unsigned task_count, unsigned worker_count)
{
    GArray *turns = g_array_new(false, false, sizeof(unsigned));
    Work work = {task_count, turns, perform, receive, .size_of = size_of};
    PoolOptions options = {worker_count, {.seconds = 60, .memory_bytes = 1 << 30}};
    assert_true(run_in_workers(&work, options));
    assert_int_equal(turns->len, task_count);
    return turns;
}

static void the_largest_tasks_start_first_and_results_come_in_order(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) turns = turns_of(6, 2);
    assert_int_equal(g_array_index(turns, unsigned, 5), 0);
    assert_int_equal(g_array_index(turns, unsigned, 4), 0);
}

static void a_long_run_starts_with_its_first_tasks(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) turns = turns_of(TASK_COUNT, 2);
    assert_int_equal(g_array_index(turns, unsigned, 0), 0);
    assert_int_equal(g_array_index(turns, unsigned, 1), 0);
}

static void one_worker_keeps_the_order(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) turns = turns_of(6, 1);
    for (unsigned task = 0; task < turns->len; task++)
        assert_int_equal(g_array_index(turns, unsigned, task), task);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_tasks_start_first_and_results_come_in_order),
        cmocka_unit_test(a_long_run_starts_with_its_first_tasks),
        cmocka_unit_test(one_worker_keeps_the_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
