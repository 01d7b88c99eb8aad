// Generates kernels with one access at a random index, works out its figures naively over the whole
// launch, and holds cllint to them on every model. An argument gives another seed.
#include "cllint/lint.h"
#include "expressions.h"
#include "naive_costs.h"
#include "support/program.h"

#include <math.h>
#include <string.h>

enum { KERNELS_PER_LAUNCH = 30, MOST_ITEMS = 512, LARGEST_INDEX = 1 << 24 };

static guint32 seed = 1;

typedef struct {
    int local[2];
    int groups[2]; // two at most in all, so that cllint's sample of groups is the whole launch
    int width, offset;
} Shape;

static const Shape shapes[] = {
    {{64, 1}, {2, 1}, 1024, 1}, {{256, 1}, {1, 1}, 33, 16}, {{48, 1}, {2, 1}, 100, 3},
    {{16, 16}, {2, 1}, 64, 8},  {{32, 4}, {1, 2}, 17, 0},   {{4, 16}, {1, 2}, 512, 5},
    {{10, 7}, {2, 1}, 20, 2},
};

typedef struct {
    const char *name;
    int size;
} Element;

static const Element elements[] = {{"uchar", 1}, {"short", 2},  {"int", 4},   {"float", 4},
                                   {"ulong", 8}, {"float2", 8}, {"uint4", 16}};

typedef struct {
    AddressSpace space;
    Element element;
    bool writes;
    const Expression *index, *guard;
    int64_t address[MOST_ITEMS]; // group after group, with dimension 0 the fastest
} Case;

static int items_in_group(const Shape *shape)
{
    return shape->local[0] * shape->local[1];
}

static int items_in_launch(const Shape *shape)
{
    return items_in_group(shape) * shape->groups[0] * shape->groups[1];
}

// False if the kernel has undefined behaviour, or if no work-item reaches the access.
static bool find_addresses(Case *test, const Shape *shape)
{
    bool is_defined = true;
    bool is_reached = false;
    for (int item = 0; item < items_in_launch(shape); item++) {
        int group = item / items_in_group(shape);
        int values[VARIABLE_COUNT] = {
            [LOCAL_X] = item % shape->local[0],
            [LOCAL_Y] = item % items_in_group(shape) / shape->local[0],
            [GROUP_X] = group % shape->groups[0],
            [GROUP_Y] = group / shape->groups[0],
            [WIDTH] = shape->width,
            [OFFSET] = shape->offset,
        };
        values[GLOBAL_X] = values[GROUP_X] * shape->local[0] + values[LOCAL_X];
        values[GLOBAL_Y] = values[GROUP_Y] * shape->local[1] + values[LOCAL_Y];
        int64_t index = evaluate(test->index, values, &is_defined);
        bool is_active = !test->guard || evaluate(test->guard, values, &is_defined);
        is_defined &= index >= 0 && index < LARGEST_INDEX;
        is_reached |= is_active;
        test->address[item] = is_active ? index * test->element.size : IDLE;
    }
    return is_defined && is_reached;
}

static void generate_case(Generator *generator, const Shape *shape, Case *test)
{
    static const AddressSpace spaces[] = {SPACE_GLOBAL, SPACE_GLOBAL, SPACE_LOCAL, SPACE_LOCAL,
                                          SPACE_CONSTANT};
    test->space = PICK(generator, spaces);
    test->element = PICK(generator, elements);
    test->writes = test->space != SPACE_CONSTANT && below(generator, 2);
    do {
        test->index = random_expression(generator, 1 + below(generator, 3));
        test->guard = below(generator, 3) ? NULL : random_condition(generator, below(generator, 3));
    } while (!find_addresses(test, shape));
}

static char *kernel_text(const Case *test, const Shape *shape, int number)
{
    g_autofree char *index = expression_text(test->index);
    g_autofree char *guard = test->guard ? expression_text(test->guard) : g_strdup("1");
    g_autofree char *access = g_strdup_printf("data[%s]", index);
    const char *other = "other[get_global_id(0)]";
    return g_strdup_printf("__attribute__((reqd_work_group_size(%d, %d, 1)))\n"
                           "kernel void case_%d(%s %s *data, global %s *other, int width, "
                           "int offset)\n{\n    if (%s)\n        %s = %s;\n}\n",
                           shape->local[0], shape->local[1], number, space_name(test->space),
                           test->element.name, test->element.name, guard,
                           test->writes ? access : other, test->writes ? other : access);
}

static NaiveRule *rule_for(const NaiveModel *model, const Case *test)
{
    if (test->space == SPACE_LOCAL)
        return test->element.size <= model->widest_local ? model->local : NULL;
    return test->space == SPACE_CONSTANT ? model->constant : model->global;
}

// The mean over the warps that have an active lane; all zeros where the model has no rule.
static Cost expected_cost(const NaiveModel *model, const Case *test, const Shape *shape)
{
    NaiveRule *rule = rule_for(model, test);
    if (!rule)
        return (Cost){0};
    Cost sum = {0};
    int warps = 0;
    int items = items_in_group(shape);
    for (int group = 0; group < items_in_launch(shape); group += items) {
        for (int first = 0; first < items; first += model->lanes) {
            Warp warp = {.lanes = model->lanes, .size = test->element.size, .writes = test->writes};
            for (int lane = 0; lane < model->lanes; lane++)
                warp.address[lane] =
                    first + lane < items ? test->address[group + first + lane] : IDLE;
            Traffic traffic = rule(model, &warp);
            sum.transactions += traffic.transactions;
            sum.bytes_moved += traffic.bytes;
            sum.bytes_used += distinct_bytes(&warp);
            warps += distinct_bytes(&warp) > 0;
        }
    }
    return (Cost){.transactions = sum.transactions / warps,
                  .bytes_moved = sum.bytes_moved / warps,
                  .bytes_used = sum.bytes_used / warps};
}

static Cost reported_cost(const Kernel *kernel)
{
    for (size_t i = 0; i < kernel->access_count; i++)
        if (strcmp(kernel->accesses[i].object, "data") == 0 && kernel->accesses[i].has_cost)
            return kernel->accesses[i].cost;
    return (Cost){0};
}

static bool costs_agree(Cost a, Cost b)
{
    const double rounding = 1e-6;
    return fabs(a.transactions - b.transactions) < rounding &&
           fabs(a.bytes_moved - b.bytes_moved) < rounding &&
           fabs(a.bytes_used - b.bytes_used) < rounding;
}

static Settings *settings_for(const NaiveModel *model, const Shape *shape)
{
    Settings *settings = settings_new();
    settings->device = device_find(model->name);
    assert_non_null(settings->device);
    LaunchSettings *launch = &settings->launch;
    for (int d = 0; d < 3; d++)
        launch->global_size[d] = d < 2 ? shape->local[d] * shape->groups[d] : 1;
    g_hash_table_insert(launch->assumed, g_strdup("width"), g_strdup_printf("%d", shape->width));
    g_hash_table_insert(launch->assumed, g_strdup("offset"), g_strdup_printf("%d", shape->offset));
    return settings;
}

// Prints each disagreement as a marked kernel, ready for test-kernels/devices.
static int count_disagreements(Generator *generator, const NaiveModel *model, const Shape *shape)
{
    g_autofree Case *cases = g_new0(Case, KERNELS_PER_LAUNCH);
    g_autoptr(GString) source = g_string_new(NULL);
    for (int i = 0; i < KERNELS_PER_LAUNCH; i++) {
        generate_case(generator, shape, &cases[i]);
        g_autofree char *text = kernel_text(&cases[i], shape, i);
        g_string_append(source, text);
    }
    g_autoptr(Settings) settings = settings_for(model, shape);
    g_autoptr(Report) report = lint_text("generated.cl", source->str, source->len, settings);
    assert_int_equal(report->program.status, STATUS_ANALYZED);
    assert_int_equal(report->program.kernel_count, KERNELS_PER_LAUNCH);

    int disagreements = 0;
    for (int i = 0; i < KERNELS_PER_LAUNCH; i++) {
        Cost expected = expected_cost(model, &cases[i], shape);
        Cost reported = reported_cost(&report->program.kernels[i]);
        if (costs_agree(expected, reported))
            continue;
        g_autofree char *text = kernel_text(&cases[i], shape, i);
        g_printerr(
            "// flags: --device %s --global-size %d,%d --assume width=%d --assume offset=%d\n"
            "// Transactions, bytes moved and used: expected %g, %g, %g; got %g, %g, %g\n%s",
            model->name, shape->local[0] * shape->groups[0], shape->local[1] * shape->groups[1],
            shape->width, shape->offset, expected.transactions, expected.bytes_moved,
            expected.bytes_used, reported.transactions, reported.bytes_moved, reported.bytes_used,
            text);
        disagreements++;
    }
    return disagreements;
}

static void test_model_agrees(void **state)
{
    const NaiveModel *model = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed * 100 + (guint32)(model - naive_models));
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(g_free);
    Generator generator = {random, nodes};
    int disagreements = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        disagreements += count_disagreements(&generator, model, &shapes[i]);
    assert_int_equal(disagreements, 0);
}

static void test_every_model_is_covered(void **state G_GNUC_UNUSED)
{
    assert_int_equal(G_N_ELEMENTS(naive_models), device_count);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        seed = (guint32)g_ascii_strtoull(argv[1], NULL, 10);
    struct CMUnitTest tests[G_N_ELEMENTS(naive_models) + 1] = {
        cmocka_unit_test(test_every_model_is_covered)};
    for (size_t i = 0; i < G_N_ELEMENTS(naive_models); i++)
        tests[i + 1] = (struct CMUnitTest){.name = naive_models[i].name,
                                           .test_func = test_model_agrees,
                                           .initial_state = (void *)&naive_models[i]};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
