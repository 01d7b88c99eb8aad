// The correct kernels that mutate.py starts from get no finding of the rules in rules.txt.
#include "support/program.h"

#define MUTATION CLLINT_SOURCE_DIR "/tests/mutation/"

enum { FEWEST_KERNELS = 20 };

// The names in rules.txt, with commas between them.
static char *read_rules(void)
{
    char *text = NULL;
    assert_true(g_file_get_contents(MUTATION "rules.txt", &text, NULL, NULL));
    return g_strdelimit(g_strstrip(text), "\n", ',');
}

static void the_originals_get_no_finding(void **state G_GNUC_UNUSED)
{
    g_autofree char *rules = read_rules();
    g_autoptr(GDir) folder = g_dir_open(MUTATION "kernels", 0, NULL);
    assert_non_null(folder);
    unsigned count = 0;
    for (const char *name; (name = g_dir_read_name(folder)); count++) {
        g_autofree char *path = g_strconcat(MUTATION "kernels/", name, NULL);
        expect(CLLINT("--disable", "all", "--enable", rules, path), "", 0);
    }
    assert_true(count >= FEWEST_KERNELS);
}

static void the_same_command_finds_a_missing_barrier(void **state G_GNUC_UNUSED)
{
    g_autofree char *rules = read_rules();
    g_autofree char *original = NULL;
    assert_true(g_file_get_contents(MUTATION "kernels/transpose_padded.cl", &original, NULL, NULL));
    g_autoptr(GString) mutant = g_string_new(original);
    assert_int_equal(g_string_replace(mutant, "barrier(CLK_LOCAL_MEM_FENCE)", "", 0), 1);
    write_file("mutant.cl", mutant->str);
    expect(CLLINT("--disable", "all", "--enable", rules, "mutant.cl"), "mutant.cl:16:data-race ",
           1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(the_originals_get_no_finding),
        FOLDER_TEST(the_same_command_finds_a_missing_barrier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
