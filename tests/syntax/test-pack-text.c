/* A pack whose steps and parameters are text: its problems, its paths, renaming in it, and the upgrade to it.
 */
#include "support/support.h"

#include "base/fray-json.h"
#include "check/fray-rules.h"
#include "files/fray-file.h"
#include "refactor/fray-rename.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"
#include "syntax/fray-upgrade.h"

/* The first of @rules is on line 2. */
static FrayValue *
pack_with (const char *rules)
{
  g_autofree char *text =
    g_strdup_printf ("{'format':'fray-pack','version':2,'id':'p','rules':[\n%s]}", rules);
  return json (text);
}

static void
assert_one_problem (const char *rules_text, const char *expected)
{
  g_autoptr (FrayValue) pack = pack_with (rules_text);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  const GPtrArray *problems = fray_rules_get_problems (rules);

  g_assert_cmpuint (problems->len, ==, 1);
  g_autofree char *described = fray_problem_describe (problems->pdata[0], "p");
  assert_contains (described, expected);
}

static void
test_a_problem_has_the_line_and_column_of_its_text (void)
{
  assert_one_problem ("{'id':'r','steps':[\n'# Why.',\n'if yes:',\n'  let 数 = 1 + nought']}",
                      "p:5: error: rules.r.steps.0.then.0.value, column 15: ");
  assert_one_problem ("{'id':'r','steps':[\n'let a = 1',\n'change a with 2']}",
                      "p:4: error: rules.r.steps.1, column 10: expected “by”");
  assert_one_problem ("{'id':'r','steps':['say “{nought}”']}",
                      "p:2: error: rules.r.steps.0.text, column 7: ");
  assert_one_problem ("{'id':'r','params':'a: number, b number','steps':[]}",
                      "column 14: expected “:” and a type");
  assert_one_problem ("{'id':'r','params':'a: numbr','steps':[]}", "rules.r.params.a.type, column 4: ");
}

static void
test_arguments_are_counted (void)
{
  assert_one_problem ("{'id':'f','params':'a: number','steps':[]},{'id':'r','steps':['f(1, 2)']}",
                      "column 6: “f” has no parameter for this value; it is f(a)");
  assert_one_problem ("{'id':'f','params':'a: number','steps':[]},{'id':'r','steps':['f(1, a: 2)']}",
                      "“a” is given twice");
}

static void
test_a_forgotten_indent_is_pointed_out (void)
{
  assert_one_problem ("{'id':'r','steps':['if round > 1:','next round']}",
                      "warning: rules.r.steps.1, column 1: ");
  assert_one_problem ("{'id':'r','steps':['repeat 2 times:','next round']}", "holds no steps");
  assert_one_problem ("{'id':'r','steps':['if round > 1: return','else if round > 0:','next round']}",
                      "holds no steps");
}

static void
test_habits_of_other_languages_get_advice (void)
{
  static const char *const cases[][2] = {
    { "True", "“yes”" },   { "None", "“none”" },   { "1 ≤ 2", "“<=”" },      { "1 ＞ 2", "“>”" },
    { "2 ** 3", "a ^ b" }, { "1 === 1", "a = b" }, { "7 % 2", "mod(a, b)" }, { "wolf", "“#wolf”" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *rules = g_strdup_printf (
      "{'id':'r','steps':['let a = %s']}],'fighters':[{'id':'f','tags':['wolf']}", cases[i][0]);
    assert_one_problem (rules, cases[i][1]);
  }
}

#define CALLER                                                                                               \
  "{'id':'f','params':'who: flag,  power: number = 1','steps':['let a = power']},"                           \
  "{'id':'r','steps':['# Why.','','f(yes,  2) # Two.','if yes:','    f(no, power: 3)']}"

static void
assert_assigned (const char *assignment, const char *path, const char *expected)
{
  g_autoptr (FrayValue) pack = pack_with (CALLER);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) changed = fray_path_assign (pack, assignment, &error);

  g_assert_no_error (error);
  assert_json (fray_path_get (changed, path), expected);
}

static void
test_a_path_counts_steps (void)
{
  assert_assigned ("rules.r.steps.0.power=7", "rules.r.steps",
                   "['# Why.','','f(yes,  7) # Two.','if yes:','    f(no, power: 3)']");
  assert_assigned ("rules.r.steps.1.then.0.power=2 * 2", "rules.r.steps",
                   "['# Why.','','f(yes,  2) # Two.','if yes:','    f(no, power: 2 * 2)']");
  assert_assigned ("rules.f.defaults.power=5", "rules.f.params", "'who: flag, power: number = 5'");
  assert_assigned ("rules.r.steps=[\"f(no)\"]", "rules.r.steps", "['f(no)']");
}

static void
test_a_value_that_would_spoil_the_text_is_refused (void)
{
  static const char *const assignments[] = { "rules.f.params.power=3", "rules.r.steps.0.power=3 # More.",
                                             "rules.r.steps.0.power=max(3" };
  g_autoptr (FrayValue) pack = pack_with (CALLER);

  for (guint i = 0; i < G_N_ELEMENTS (assignments); i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (fray_path_assign (pack, assignments[i], &error));
    assert_contains (error->message, ".power");
  }
}

static void
test_rename_keeps_the_layout (void)
{
  g_autoptr (FrayValue) pack = pack_with (CALLER);
  g_autoptr (FrayValue) once = fray_rename (pack, "rules.f.params.power", "might", NULL);
  g_autoptr (FrayValue) twice = fray_rename (once, "rules.f", "hit", NULL);

  assert_json (fray_value_get (twice, "rules"),
               "[{'id':'hit','params':'who: flag, might: number = 1','steps':['let a = might']},"
               "{'id':'r','steps':['# Why.','','hit(yes,  2) # Two.','if yes:','    hit(no, might: 3)']}]");
}

static void
test_lines_and_maps_mix (void)
{
  g_autoptr (FrayValue) pack =
    pack_with ("{'id':'r','steps':['let a = 1',{'do':'while','test':'a < 3','steps':['change a by 1']}]}");
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (FrayValue) upgraded = fray_pack_upgrade (pack, NULL);

  g_assert_cmpuint (fray_rules_get_problems (rules)->len, ==, 0);
  assert_json (fray_path_get (upgraded, "rules.r.steps"), "['let a = 1','while a < 3:','  change a by 1']");
}

static void
test_upgrade_keeps_comments_by_their_steps (void)
{
  const char *text = "{\"format\": \"fray-pack\", \"version\": 1, \"rules\": [{ \"id\": \"r\",\n"
                     "  \"params\": [{\"id\": \"a\", \"type\": \"number\"}], // The row.\n"
                     "  \"defaults\": {\"a\": 2},\n"
                     "  \"steps\": [\n"
                     "    // Above.\n"
                     "    {\"do\": \"while\", \"test\": true, /* Inside. */ \"steps\": [\n"
                     "      {\"do\": \"break\"} // After.\n"
                     "      // Last.\n"
                     "    ]}]}]}";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (FrayComments) comments = NULL;
  g_autoptr (FrayValue) pack = fray_json_parse (bytes, "p", &comments, NULL, NULL);
  g_autofree char *saved = fray_file_pack_text_with_comments (pack, comments);
  g_autoptr (FrayValue) read = fray_json_parse_text (saved, NULL);

  assert_json (read, "{'format':'fray-pack','version':2,'rules':[{'id':'r','params':'a: number = 2','steps':["
                     "'# Above.','# Inside.','while yes:','  # After.','  break','  # Last.']}]}");
  assert_contains (saved, "\"a: number = 2\", // The row.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pack-text/a-problem-has-the-line-and-column-of-its-text",
                   test_a_problem_has_the_line_and_column_of_its_text);
  g_test_add_func ("/pack-text/arguments-are-counted", test_arguments_are_counted);
  g_test_add_func ("/pack-text/a-path-counts-steps", test_a_path_counts_steps);
  g_test_add_func ("/pack-text/a-forgotten-indent-is-pointed-out", test_a_forgotten_indent_is_pointed_out);
  g_test_add_func ("/pack-text/habits-of-other-languages-get-advice",
                   test_habits_of_other_languages_get_advice);
  g_test_add_func ("/pack-text/a-value-that-would-spoil-the-text-is-refused",
                   test_a_value_that_would_spoil_the_text_is_refused);
  g_test_add_func ("/pack-text/rename-keeps-the-layout", test_rename_keeps_the_layout);
  g_test_add_func ("/pack-text/lines-and-maps-mix", test_lines_and_maps_mix);
  g_test_add_func ("/pack-text/upgrade-keeps-comments-by-their-steps",
                   test_upgrade_keeps_comments_by_their_steps);
  return g_test_run ();
}
