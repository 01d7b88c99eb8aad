// The list of accesses, and the pictures of wasteful ones.
#include "support/program.h"

#include "output/access_picture.h"
#include "output/access_table.h"

#include <string.h>

static const Device gpu = {.lanes = 32, .segment_bytes = 32, .banks = 32};

static Request stepping(int64_t start, int64_t step, unsigned size)
{
    Request request = {.active = UINT32_MAX, .size = size};
    for (unsigned lane = 0; lane < gpu.lanes; lane++)
        request.address[lane] = start + lane * step;
    return request;
}

static void expect_picture(const Device *device, AddressSpace space, Request request,
                           const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_access_picture(text, device, space, &request);
    assert_string_equal(text->str, expected);
}

static void an_access_before_the_start_shows_both_ragged_ends(void **state G_GNUC_UNUSED)
{
    expect_picture(&gpu, SPACE_GLOBAL, stepping(-4, 4, 4),
                   "    It touches 5 segments of 32 bytes, and uses 128 of those 160 bytes.\n"
                   "    from byte  # a used byte, . a wasted one       lanes\n"
                   "    -32        [............................####]  0\n"
                   "    0          [################################]  1-8\n"
                   "    32         [################################]  9-16\n"
                   "    64         [################################]  17-24\n"
                   "    96         [############################....]  25-31\n");
}

static void a_bank_counts_distinct_words(void **state G_GNUC_UNUSED)
{
    expect_picture(&gpu, SPACE_LOCAL, stepping(0, 64, 4),
                   "    It uses 2 of the 32 banks. A bank serves one 4-byte word at a time.\n"
                   "    bank  # a word asked of it  lanes\n"
                   "    0     ################ 16   0, 2, 4, 6, 8, ...\n"
                   "    16    ################ 16   1, 3, 5, 7, 9, ...\n");
    expect_picture(&gpu, SPACE_LOCAL, stepping(-4, 0, 4),
                   "    It uses 1 of the 32 banks. A bank serves one 4-byte word at a time.\n"
                   "    bank  # a word asked of it  lanes\n"
                   "    31    # 1                   0-31\n");
    expect_picture(&(Device){.banks = 0}, SPACE_LOCAL, stepping(0, 64, 4), "");
}

static void any_picture_fits_a_screen(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned round = 0; round < 200; round++) {
        Device device = {.segment_bytes = 16U << round % 5, .banks = 16U << round % 2};
        Request request = {.active = UINT64_MAX, .size = 1U << round % 8};
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            request.address[lane] =
                g_rand_int_range(random, -999, 999) * (INT64_C(1) << round % 50);
        g_autoptr(GString) text = g_string_new(NULL);
        append_access_picture(text, &device, round % 3 ? SPACE_GLOBAL : SPACE_LOCAL, &request);
        g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
        assert_in_range(g_strv_length(lines), 4, 16);
        for (char **line = lines; *line; line++)
            assert_in_range(strlen(*line), 0, 100);
    }
}

static void every_access_is_listed_and_a_pattern_is_drawn_once(void **state G_GNUC_UNUSED)
{
    Request far = stepping(0, 128, 4);
    Access read = {.object = "in",
                   .space = SPACE_GLOBAL,
                   .range = {"a.cl", 2, 3, 2, 9},
                   .pattern = PATTERN_STRIDED,
                   .stride = "32",
                   .has_cost = true,
                   .cost = {.transactions = 32, .bytes_moved = 1024, .bytes_used = 128},
                   .example = &far};
    Access accesses[] = {read,
                         read,
                         {.object = "t",
                          .space = SPACE_LOCAL,
                          .kind = KIND_WRITE,
                          .range = {"b.h", 1, 1, 1, 2},
                          .calls = &read.range,
                          .call_count = 1,
                          .pattern = PATTERN_UNKNOWN}};
    accesses[1].range.line = 4;
    g_autoptr(GString) text = g_string_new(NULL);
    append_access_table(text, device_find("nvidia"),
                        &(Kernel){.range = read.range, .accesses = accesses, .access_count = 3});
    assert_string_equal(
        text->str,
        "  place             object  space   kind   pattern  stride  transactions  bytes moved  "
        "bytes used\n"
        "  2:3               in      global  read   strided  32      32            1024         "
        "128\n"
        "  4:3               in      global  read   strided  32      32            1024         "
        "128\n"
        "  b.h:1:1 from 2:3  t       local   write  unknown  -       -             -            -\n"
        "\n"
        "  2:3: read of 'in', by one warp\n"
        "    It touches 32 segments of 32 bytes, and uses 128 of those 1024 bytes.\n"
        "    from byte  # a used byte, . a wasted one       lanes\n"
        "    0          [####............................]  0\n"
        "    128        [####............................]  1\n"
        "    256        [####............................]  2\n"
        "    ...        29 more like that                   3-31\n"
        "    On nvidia that takes 32 transactions and moves 1024 bytes.\n"
        "\n"
        "  4:3: read of 'in', as drawn for 2:3\n"
        "\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_access_before_the_start_shows_both_ragged_ends),
        cmocka_unit_test(a_bank_counts_distinct_words),
        cmocka_unit_test(any_picture_fits_a_screen),
        cmocka_unit_test(every_access_is_listed_and_a_pattern_is_drawn_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
