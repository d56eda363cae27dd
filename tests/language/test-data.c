/* Lists as values, stats per choice, variables of things and fighters' own triggers, in the checker, the
 * refactorings and the debugger. How they play is tested by the rows of packs/data.fray.json. */
#include "base/fray-json.h"
#include "debug/fray-why.h"
#include "refactor/fray-rename.h"
#include "replay/fray-redact.h"
#include "schema/fray-path.h"
#include "support/support.h"
#include "syntax/fray-assign.h"

static char *
read_pack_text (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "language", "packs", "data.fray.json", NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static FrayValue *
load_pack (void)
{
  g_autofree char *text = read_pack_text ();
  return fray_json_parse_text (text, NULL);
}

/* clang-format off */
/* An assignment, the place of its one problem if that is not the assignment's own, and the words. */
static const char *const mistakes[][3] = {
  { "fighters.imp.stats.weakness=[\"flame\", \"frots\"]", "fighters.imp.stats.weakness.1", "did you mean “frost”?" },
  { "fighters.imp.stats.weakness=[\"none\"]", NULL, "none cannot be in a list" },
  { "fighters.imp.stats.attack=[1, 2]", NULL, "must be one “number”, but it is a list" },
  { "fighters.imp.stats.attack={\"might\": 1}", NULL, "only a stat with “per” takes a map" },
  { "fighters.imp.stats.save={\"mihgt\": 1}", "fighters.imp.stats.save.mihgt", "did you mean “might”?" },
  { "fighters.imp.stats.save={\"might\": \"flame\"}", "fighters.imp.stats.save.might", "is not of type “number”" },
  { "fighters.imp.stats.bonus=1", NULL, "derived" },
  { "constants.costs=[1, true]", "constants.costs.1", "must be “number”, but it is “flag”" },
  { "constants.costs=[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]", NULL, "at most 8 deep" },
  { "constants.costs=\"[[[flame\"", NULL, "cannot hold other lists" },
  { "tables.mix.values.frost.flame=molt", NULL, "did you mean “melt”?" },
  { "tables.mix.values.frost.flame={}", NULL, "no more keys" },
  { "stats.score.entry=value + fighter.save", NULL, "say which, as in save[might]" },
  { "stats.score.entry=fighter.save[flame]", NULL, "must be “ability”" },
  { "effects.nimble.modifiers.0.stat=attack[might]", NULL, "leave out the brackets" },
  { "effects.nimble.modifiers.0.stat=save[agilty]", NULL, "did you mean “agility”?" },
  { "effects.nimble.modifiers.0.stat=bonus[wits]", NULL, "cannot have a modifier" },
  { "cards.dud.vars={\"attack\": \"number\"}", "cards.dud.vars.attack", "already names stats.attack" },
  { "skills.zap.params={\"swings\": 1}", "skills.zap.params.swings", "cannot be a parameter too" },
  { "fighters.imp.triggers.0.steps.0.by=cause.swings + cause.plays + kind", "fighters.imp.triggers.0.steps.0.by", "unknown name “kind”" },
};
/* clang-format on */

static void
test_each_mistake_is_one_problem (void)
{
  g_autoptr (FrayValue) sound = load_pack ();

  for (guint i = 0; i < G_N_ELEMENTS (mistakes); i++) {
    g_autoptr (FrayValue) pack = fray_path_assign (sound, mistakes[i][0], NULL);
    g_autoptr (FrayRules) rules = fray_rules_new (pack);
    g_autofree char *own_place = g_strndup (mistakes[i][0], strcspn (mistakes[i][0], "="));
    const GPtrArray *problems = fray_rules_get_problems (rules);

    g_test_message ("%s", mistakes[i][0]);
    g_assert_cmpuint (problems->len, ==, 1);
    const FrayProblem *problem = problems->pdata[0];
    g_assert_cmpstr (problem->path, ==, mistakes[i][1] ? mistakes[i][1] : own_place);
    assert_contains (problem->message, mistakes[i][2]);
  }
}

/* Each of these names has one meaning in the pack, so a rename must replace the word wherever it stands. */
static void
test_renames_reach_every_use (void)
{
  static const char *const definitions[] = {
    "choices.ability",
    "choices.ability.values.agility",
    "choices.ability.values.wits",
    "choices.reaction",
    "choices.reaction.values.melt",
    "choices.element.values.spark",
    "stats.save",
    "stats.weakness",
    "skills.zap",
    "effects.scorch",
    "items.ring.vars.charge",
    "cards.claw.vars.plays",
    "events.purge",
    "effects.honed.vars.chosen",
  };
  g_autofree char *text = read_pack_text ();
  g_autoptr (FrayValue) pack = load_pack ();

  for (guint i = 0; i < G_N_ELEMENTS (definitions); i++) {
    g_autofree char *word = g_strdup_printf ("\\b%s\\b", strrchr (definitions[i], '.') + 1);
    g_autoptr (GRegex) regex = g_regex_new (word, 0, 0, NULL);
    g_autofree char *replaced = g_regex_replace_literal (regex, text, -1, 0, "renamed", 0, NULL);
    g_autoptr (FrayValue) wanted = fray_json_parse_text (replaced, NULL);
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayValue) renamed = fray_rename (pack, definitions[i], "renamed", &error);

    g_test_message ("%s", definitions[i]);
    g_assert_no_error (error);
    g_assert_true (fray_value_equal (renamed, wanted));
  }
}

static FrayTimeline *
play (void)
{
  g_autoptr (FrayValue) pack = load_pack ();
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (FrayRun) run = fray_run_new (rules, &(FrayRunRequest){ "meet", 1, .trace = TRUE }, NULL, NULL);

  g_assert_no_error (run->failure);
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);
  return fray_timeline_new (replay, run, FRAY_DETAIL_CALLS);
}

/* Takes @notes. */
static void
assert_notes (GArray *notes, const char *pattern)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf (text, "%s\n", g_array_index (notes, FrayWhyNote, i).text);
  g_array_unref (notes);
  if (!g_pattern_match_simple (pattern, text->str))
    g_error ("expected\n%s\nbut got\n%s", pattern, text->str);
}

/* The battle has four rounds. In each, the first knight swings and sips, and every ring gains a charge. */
static void
test_why_and_state_show_them (void)
{
  g_autoptr (FrayTimeline) timeline = play ();
  guint last = timeline->beats->len - 1;

  assert_notes (fray_why_explain_one (timeline, 0, "red.1", "save[agility]"),
                "Knight began with Save (Agility) 3\nIts template gives 3\n*");
  assert_notes (fray_why_explain_one (timeline, 0, "red.1", "save[wits]"), "*The stat’s default is 1\n*");
  assert_notes (fray_why_explain_one (timeline, 0, "red.1", "bonus[agility]"),
                "*score[ability] = 9\n-0.5 is rounded down to -1\n");
  assert_notes (fray_why_explain_one (timeline, 0, "blue.2", "save[might]"), "*Troll*+ 5*");
  assert_notes (fray_why_explain_one (timeline, last, "red.1/ring.2", "charge"), "*Ring 2*charge 3 → 4*");
  assert_notes (fray_why_state (timeline, 0), "*Weakness?Frost, Flame*Save (Agility)?3*");
  assert_notes (fray_why_state (timeline, last), "*Red’s Flask*sips?4*");
  assert_notes (fray_why_state (timeline, last), "*Knight’s Combo*swings?4*");
}

static guint
count_results (FrayValue *value, const char *target, const char *stat)
{
  const char *own_target = fray_value_get_string (value, "target"),
             *own_stat = fray_value_get_string (value, "stat");
  guint count =
    own_target && own_stat && g_str_has_prefix (own_target, target) && g_str_has_prefix (own_stat, stat);

  FRAY_VALUE_EACH (child, value)
    count += count_results (child, target, stat);
  return count;
}

static void
test_a_view_keeps_hidden_parts_and_cards_secret (void)
{
  g_autoptr (FrayTimeline) timeline = play ();
  FrayValue *whole = fray_value_get (timeline->replay->root, "rounds");
  g_autoptr (FrayValue) view = fray_replay_redact (timeline->replay, "red", FALSE, NULL);

  g_assert_cmpuint (count_results (whole, "blue.2", "ward["), ==, 4);
  g_assert_cmpuint (count_results (view, "blue.2", "ward["), ==, 0);
  g_assert_cmpuint (count_results (view, "red.1", "ward["), ==, 4);
  g_assert_null (fray_path_get (view, "sides.blue.fighters.#0.stats.ward[flame]"));
  g_assert_nonnull (fray_path_get (view, "sides.blue.fighters.#0.stats.resist[flame]"));

  /* No card changes hands, so each is seen by one side alone. */
  g_autoptr (FrayValue) other_view = fray_replay_redact (timeline->replay, "blue", FALSE, NULL);
  g_assert_cmpuint (count_results (whole, "claw", "plays"), >, 0);
  g_assert_cmpuint (count_results (view, "claw", "plays") + count_results (other_view, "claw", "plays"), ==,
                    count_results (whole, "claw", "plays"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/data/each-mistake-is-one-problem", test_each_mistake_is_one_problem);
  g_test_add_func ("/data/renames-reach-every-use", test_renames_reach_every_use);
  g_test_add_func ("/data/why-and-state-show-them", test_why_and_state_show_them);
  g_test_add_func ("/data/a-view-keeps-hidden-parts-and-cards-secret",
                   test_a_view_keeps_hidden_parts_and_cards_secret);
  return g_test_run ();
}
