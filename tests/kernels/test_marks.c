// Shows that each kind of mark can fail, by holding marks against one small report.
#include "support/marks.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

static const char report_text[] =
    "{'files': [{'kernels': [{'name': 'k', 'line': 1, 'analyzed': true,"
    "   'arguments': [{'line': 1, 'access': 'read', 'pattern': 'strided', 'could_be': ['const']}],"
    "   'accesses': [{'line': 1, 'object': 'in', 'kind': 'read', 'transactions': 8.0}]}]}],"
    " 'findings': [{'rule': 'uncoalesced', 'severity': 'warning', 'message': 'stride 2',"
    "   'path': 'k.cl', 'line': 1, 'notes': [{'message': 'tile it', 'path': 'k.cl', 'line': 2}]}]}";

static bool passes_at(const char *path, const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(report_text), "'", '"');
    json_auto_t *report = json_loads(json, 0, NULL);
    assert_non_null(report);
    g_autofree char *complaints = marks_check(path, text, report);
    return strlen(complaints) == 0;
}

static bool passes(const char *text)
{
    return passes_at("any/k.cl", text);
}

static void test_findings(void **state G_GNUC_UNUSED)
{
    assert_true(passes("// expect: uncoalesced \"warning: stride\"; reject: missing-const"));
    assert_true(passes("\n// expect: uncoalesced \"tile\"; reject: uncoalesced"));
    assert_false(passes("// expect: uncoalesced \"note: stride\""));
    assert_false(passes("// expect: uncoalesced, missing-const"));
    assert_false(passes("// reject: uncoalesced"));
    assert_false(passes("\n\n// expect: uncoalesced"));
}

static void test_fields(void **state G_GNUC_UNUSED)
{
    assert_true(passes("// argument: read strided; kernel-has: analyzed=true"));
    assert_true(passes("// argument-has: could_be=const could_be!=__constant"));
    assert_true(passes("// access-has: in read transactions=8"));
    assert_false(passes("// argument: read uniform"));
    assert_false(passes("\n// argument: read strided"));
    assert_false(passes("// argument-has: could_be!=const"));
    assert_false(passes("// access-has: in transactions=4"));
    assert_false(passes("// access-has: in write transactions=8"));
    assert_false(passes("// access-has: out transactions=8"));
    assert_false(passes("// kernel-has: analyzed=false"));
}

static void test_a_rules_folder_needs_every_finding_marked(void **state G_GNUC_UNUSED)
{
    assert_true(passes_at("uncoalesced/k.cl", "// expect: uncoalesced"));
    assert_false(passes_at("uncoalesced/k.cl", "// reject: missing-const"));
}

static void test_malformed_marks(void **state G_GNUC_UNUSED)
{
    assert_false(passes("// Only prose."));
    const char *slips[] = {"expekt: uncoalesced",  "expect uncoalesced",
                           "reject: no-such-rule", "expect: uncoalesced \"stride",
                           "argument: read",       "argument-has: colour!=red",
                           "access-has: in",       "reject: missing-const compile-error"};
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autofree char *text = g_strconcat("// expect: uncoalesced; ", slips[i], NULL);
        assert_false(passes(text));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_findings),
        cmocka_unit_test(test_fields),
        cmocka_unit_test(test_a_rules_folder_needs_every_finding_marked),
        cmocka_unit_test(test_malformed_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
