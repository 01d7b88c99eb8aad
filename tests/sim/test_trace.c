// What a typical run records, and what the machine knows of tables and private memory.
#include "sim/machine.h"
#include "sim/warps.h"
#include "support/lowered.h"

typedef struct {
    LoweredFile *file;
    Scenario scenario;
    Trace *trace;
    unsigned site; // the write to `out`
    const GArray *executions;
} Traced;

static void traced_free(Traced *traced)
{
    trace_free(traced->trace);
    lowered_file_free(traced->file);
    g_free(traced);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traced, traced_free)

static Traced *trace_body(const char *body, unsigned group_count)
{
    g_autofree char *text =
        g_strdup_printf("constant short table[] = {5, -7, 300};\n"
                        "__attribute__((reqd_work_group_size(64, 1, 1)))\n"
                        "kernel void k(global int *out, global const int *in, int n)\n"
                        "{ const int x = get_local_id(0); %s }",
                        body);
    Traced *traced = g_new0(Traced, 1);
    traced->file = lower_text(text);
    const Facts *facts = kernel_facts(traced->file, 0);
    traced->scenario = (Scenario){
        .local_size = {64, 1, 1}, .global_size = {1024, 1, 1}, .samples = facts->round_samples};
    bool *wanted = ARENA_NEW(facts->code->arena, bool, facts->code->sites->len);
    const ptrdiff_t site = find_site(facts, "out") - site_of(facts->code, 0);
    wanted[site] = true;
    traced->trace = simulate(facts, &traced->scenario, wanted, group_count);
    traced->site = (unsigned)site;
    traced->executions = traced->trace->executions[site];
    return traced;
}

static const Execution *execution(const Traced *traced, unsigned place)
{
    assert_true(place < traced->executions->len);
    return &g_array_index(traced->executions, Execution, place);
}

static int64_t index_of(const Traced *traced, unsigned place, unsigned lane)
{
    return offset_in_object(execution(traced, place)->addresses[lane]) / 4;
}

static void an_inner_group_comes_first_and_then_the_corner(void **state G_GNUC_UNUSED)
{
    g_autoptr(Traced) traced = trace_body("out[get_global_id(0)] = 1;", 2);
    assert_int_equal(traced->executions->len, 2);
    assert_int_equal(index_of(traced, 0, 5), 64 + 5);
    assert_int_equal(index_of(traced, 1, 5), 5);
    assert_true(execution(traced, 0)->moment < execution(traced, 1)->moment);
}

static void only_the_lanes_of_a_branch_are_active(void **state G_GNUC_UNUSED)
{
    g_autoptr(Traced) traced = trace_body("if (x % 2) out[x] = 1;", 1);
    assert_int_equal(execution(traced, 0)->active.words[0], 0xAAAAAAAAAAAAAAAAU);
    assert_false(execution(traced, 0)->is_probe);
}

static void a_block_that_nobody_enters_is_probed(void **state G_GNUC_UNUSED)
{
    g_autoptr(Traced) traced = trace_body("if (x == 1000) out[x] = 1;", 1);
    assert_true(execution(traced, 0)->is_probe);
    assert_int_equal(execution(traced, 0)->active.words[0], 1);
}

static void only_a_long_loop_is_cut_short(void **state G_GNUC_UNUSED)
{
    g_autoptr(Traced) brief = trace_body("for (int i = 0; i < 3; i++) out[64 * i + x] = 1;", 1);
    assert_int_equal(brief->executions->len, 3);
    assert_int_equal(index_of(brief, 2, 1), 129);
    assert_false(brief->trace->is_cut_short);
    g_autoptr(Traced) endless = trace_body("for (int i = 0; i < 1000000; i++) out[i] = 1;", 1);
    assert_in_range(endless->executions->len, 3, 1000);
    assert_true(endless->trace->is_cut_short);
}

static void the_machine_reads_constant_tables(void **state G_GNUC_UNUSED)
{
    g_autoptr(Traced) traced = trace_body("for (int i = 0; i < 3; i++) out[table[i]] = 1;", 1);
    assert_int_equal(index_of(traced, 1, 0), -7);
    assert_int_equal(index_of(traced, 2, 0), 300);
}

static void the_machine_remembers_private_arrays(void **state G_GNUC_UNUSED)
{
    g_autoptr(Traced) traced = trace_body("int p[4]; for (int i = 0; i < 4; i++) p[i] = x * i;"
                                          "for (int i = 0; i < 4; i++) out[p[i]] = 1;",
                                          1);
    assert_int_equal(index_of(traced, 3, 7), 21);
}

static void the_machine_does_not_make_up_data(void **state G_GNUC_UNUSED)
{
    g_autoptr(Traced) traced = trace_body("out[in[x]] = 1;", 1);
    assert_int_equal(traced->executions->len, 1);
    assert_false(is_traced(traced->trace, traced->site));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_inner_group_comes_first_and_then_the_corner),
        cmocka_unit_test(only_the_lanes_of_a_branch_are_active),
        cmocka_unit_test(a_block_that_nobody_enters_is_probed),
        cmocka_unit_test(only_a_long_loop_is_cut_short),
        cmocka_unit_test(the_machine_reads_constant_tables),
        cmocka_unit_test(the_machine_remembers_private_arrays),
        cmocka_unit_test(the_machine_does_not_make_up_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
