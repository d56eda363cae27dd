/* Weighted lines with their chances and reasons, and levels in replays, checks and the lab. What one battle
 * can show is in tests/language/packs/weights.fray.json and levels.fray.json. The figures are worked by hand.
 */
#include "assist/fray-ai-lines.h"
#include "balance/fray-lab.h"
#include "balance/fray-reads.h"
#include "debug/fray-objects.h"
#include "debug/fray-why.h"
#include "drive/fray-level-table.h"
#include "drive/fray-situation.h"
#include "files/fray-file.h"
#include "refactor/fray-rename.h"
#include "replay/fray-redact.h"
#include "replay/fray-replay-check.h"
#include "schema/fray-path.h"
#include "support/support.h"
#include "syntax/fray-assign.h"
#include "vm/fray-vm-private.h"

#include <math.h>

#define BOSS "encounters.lair.sides.blue.fighters.0"

/* The pack of that name, with each assignment that follows, up to a NULL. */
static FrayValue *
load (const char *name, ...)
{
  g_autofree char *file_name = g_strconcat (name, ".fray.json", NULL);
  g_autoptr (FrayFile) file = fray_file_open (
    g_test_get_filename (G_TEST_DIST, "language", "packs", file_name, NULL), FRAY_FILE_PACK, NULL, NULL);
  FrayValue *pack = fray_value_ref (file->root);
  va_list assignments;

  va_start (assignments, name);
  for (const char *assignment = NULL; (assignment = va_arg (assignments, const char *));) {
    g_autoptr (FrayValue) before = pack;
    g_autoptr (GError) error = NULL;
    pack = fray_path_assign (before, assignment, &error);
    g_assert_no_error (error);
  }
  va_end (assignments);
  return pack;
}

/* Takes @pack. */
static FrayRules *
check (FrayValue *pack)
{
  g_autoptr (FrayValue) owned = pack;
  return fray_rules_new (pack);
}

/* Takes @pack. The chances of Club on the knight, Club on the squire, Roar, Mend and passing. */
static void
assert_chances (FrayValue *pack, double own_health, const double *expected)
{
  g_autoptr (FrayValue) owned = pack;
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayReasons) reasons =
    fray_situation_explain (pack, &(FraySituation){ "ogre", "command", 1, own_health, 1, 1 }, NULL, &error);

  g_assert_no_error (error);
  for (guint i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon (g_array_index (reasons->options, FrayReasonOption, i).chance, expected[i],
                                    1e-9);
  g_assert_cmpfloat_with_epsilon (reasons->passing, expected[4], 1e-9);
}

#define MAY_PASS "rules.main.steps.1.optional=yes"
#define WEIGHT_RANGE "questions.command.weight_range=3"

static void
test_chances_in_a_situation (void)
{
  assert_chances (load ("weights", NULL), 0.5, (double[]){ 3 / 8.0, 3 / 8.0, 1 / 4.0, 0, 0 });
  assert_chances (load ("weights", NULL), 0.49, (double[]){ 3 / 16.0, 3 / 16.0, 1 / 8.0, 1 / 2.0, 0 });
  assert_chances (load ("weights", "fighters.ogre.strategy=bully", NULL), 1, (double[]){ 0, 1, 0, 0, 0 });
  assert_chances (load ("weights", "fighters.ogre.strategy=random", MAY_PASS, NULL), 1,
                  (double[]){ 0.2, 0.2, 0.2, 0.2, 0.2 });
  /* The cut-off is 3 below Club's 3, and then below Mend's 4. Blast's 9 is refused, and does not count. */
  assert_chances (load ("weights", WEIGHT_RANGE, NULL), 0.5, (double[]){ 3 / 8.0, 3 / 8.0, 1 / 4.0, 0, 0 });
  assert_chances (load ("weights", WEIGHT_RANGE, NULL), 0.49, (double[]){ 1 / 5.0, 1 / 5.0, 0, 3 / 5.0, 0 });
  /* Club weighs the mean of 30 and 10, Roar 20, and passing 40. */
  assert_chances (load ("weights", "fighters.ogre.strategy=by_size", MAY_PASS, NULL), 1,
                  (double[]){ 15 / 80.0, 5 / 80.0, 20 / 80.0, 0, 40 / 80.0 });
}

/* Takes @pack. The boss wins only by clubbing the squire. Both kinds of program must agree on each battle. */
static void
assert_win_rate (FrayValue *pack, guint battles, double expected)
{
  g_autoptr (FrayRules) rules = check (pack);
  g_autoptr (FrayProgram) fast = fray_program_new (rules, "lair", FRAY_PROGRAM_FAST, NULL);
  g_autoptr (FrayProgram) observed = fray_program_new (rules, "lair", FRAY_PROGRAM_OBSERVED, NULL);
  g_autoptr (FrayBattle) one = fray_battle_new (fast, 0, NULL), other = fray_battle_new (observed, 0, NULL);
  guint wins = 0;

  for (guint seed = 0; seed < battles; seed++) {
    fray_battle_reset (one, seed);
    fray_battle_reset (other, seed);
    g_assert_cmpint (fray_battle_play (one), ==, FRAY_BATTLE_OVER);
    fray_battle_play (other);
    g_assert_cmpuint (fray_battle_get_winners (one), ==, fray_battle_get_winners (other));
    wins += fray_battle_get_winners (one) == 2;
  }
  g_assert_cmpfloat (fabs ((double) wins / battles - expected), <=,
                     4 * sqrt (expected * (1 - expected) / battles));
}

static void
test_draws_keep_to_the_chances (void)
{
  assert_win_rate (load ("weights", NULL), 8000, 3 / 8.0);
  assert_win_rate (load ("weights", BOSS ".strategy=by_size", MAY_PASS, NULL), 8000, 5 / 80.0);
  /* Roar's 1 is no more than the cut-off. */
  assert_win_rate (load ("weights", "questions.command.weight_range=2", NULL), 2000, 1 / 2.0);
}

static void
test_a_fighter_looks_ahead (void)
{
  assert_win_rate (load ("weights", "fighters.ogre.strategy=look_ahead", NULL), 10, 1);
  assert_win_rate (load ("weights", BOSS ".strategy=look_ahead", NULL), 10, 1);
  /* Its own strategy takes the place of a side's that looks ahead. */
  assert_win_rate (
    load ("weights", "encounters.lair.sides.blue.strategy=look_ahead", BOSS ".strategy=loud", NULL), 10, 0);
}

/* Takes @pack. */
static FrayRun *
play (FrayValue *pack, const char *encounter, const char *choice)
{
  g_autoptr (FrayRules) rules = check (pack);
  g_autoptr (GError) error = NULL;
  FrayRunRequest request = { encounter, 1, (const char *[]){ choice, NULL }, .trace = TRUE };
  FrayRun *run = fray_run_new (rules, &request, NULL, &error);

  g_assert_no_error (error);
  g_assert_no_error (run->failure);
  return run;
}

/* Takes @run. What Why says of the choices at every beat, as @viewer sees it unless that is NULL. */
static char *
tell_choices (FrayRun *run, const char *viewer)
{
  g_autoptr (FrayRun) owned = run;
  g_autoptr (FrayReplay) whole = fray_replay_new (run->replay, NULL, NULL);
  g_autoptr (FrayValue) view =
    viewer ? fray_replay_redact (whole, viewer, TRUE, NULL) : fray_value_ref (run->replay);
  g_autoptr (FrayReplay) replay = fray_replay_new (view, NULL, NULL);
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, run, FRAY_DETAIL_ACTIONS);
  GString *text = g_string_new (NULL);

  for (guint beat = 0; beat < timeline->beats->len; beat++) {
    g_autoptr (GArray) notes = fray_why_explain_choice (timeline, beat, NULL);
    g_assert_cmpint (notes->len > 0, ==, fray_why_has_choice (timeline, beat));
    for (guint i = 0; i < notes->len; i++)
      g_string_append_printf (text, "%s\n", g_array_index (notes, FrayWhyNote, i).text);
  }
  return g_string_free (text, FALSE);
}

static void
test_why_a_line_was_drawn (void)
{
  g_autofree char *text = tell_choices (play (load ("weights", NULL), "lair", NULL), NULL);

  assert_contains (text, "It plays by its own strategy, Brute\n");
  assert_contains (text, "Line 1 has a weight of 3, and so a chance of 75%\n");
  assert_contains (text, "Club → squire: 37.5%");
  assert_contains (text,
                   "Line 3 does not apply: “who.hp < 50% * who.max_hp” does not hold, with who.hp = 100, "
                   "who.max_hp = 100\n");
  assert_contains (text, "Line 4 does not apply: Blast is refused: No mana\n");
  g_assert_null (strstr (text, "given to it"));
}

static void
test_why_of_other_choices (void)
{
  g_autofree char *scripted =
    tell_choices (play (load ("weights", BOSS ".strategy=weightless", NULL), "lair", "mend"), NULL);
  g_autofree char *looked =
    tell_choices (play (load ("weights", BOSS ".strategy=look_ahead", NULL), "lair", NULL), NULL);
  g_autofree char *scored = tell_choices (
    play (load ("weights", BOSS ".strategy=loud", "strategies.loud.priorities.0.if=option = club",
                "strategies.loud.priorities.0.score=target.hp", NULL),
          "lair", NULL),
    NULL);

  assert_contains (scripted, "ogre chose Mend\nThat answer was given to it");
  assert_contains (scripted, "Line 1 does not apply: its weight is not above 0\n");
  assert_contains (scripted, "Line 3 applies\noption = roar\nRoar ✓\n");
  /* It wins, with all its health against 30 of 40. */
  assert_contains (looked, "Club → squire wins 32 of 32, and scores 1.125\n");
  assert_contains (scored, "Club → knight scores 30 ✓\nClub → squire scores 10\n");
}

/* The variables of the running rule just after the result at @seq, and the fields of those that are objects.
 */
static char *
tell_variables (const FrayTimeline *timeline, guint seq)
{
  g_autoptr (FrayCallStack) stack = fray_call_stack_new (
    timeline, (FrayPosition){ fray_timeline_find_seq (timeline, seq), FRAY_NO_INDEX }, FRAY_NO_INDEX);
  const GArray *variables = fray_call_stack_frame (stack, 0)->variables;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < variables->len; i++) {
    const FrayVariable *variable = &g_array_index (variables, FrayVariable, i);
    g_autoptr (FrayObjectBox) box = variable->object ? fray_object_box_new (stack, variable->object) : NULL;

    g_string_append_printf (text, "%s = %s\n", variable->name, variable->text);
    for (guint k = 0; box && k < box->fields->len; k++) {
      const FrayObjectField *field = &g_array_index (box->fields, FrayObjectField, k);
      g_string_append_printf (text, "%s.%s = %s\n", variable->name, field->name, field->text);
    }
  }
  return g_string_free (text, FALSE);
}

/* In the yard of tests/cli/field.fray.json. */
static void
test_why_on_a_board (void)
{
  g_autoptr (FrayFile) file = fray_file_open (
    g_test_get_filename (G_TEST_DIST, "cli", "field.fray.json", NULL), FRAY_FILE_PACK, NULL, NULL);
  g_autoptr (FrayRun) run = play (fray_value_ref (file->root), "yard", "B2");
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, run, FRAY_DETAIL_ACTIONS);
  g_autoptr (GArray) cover = fray_why_explain (timeline, fray_timeline_find_seq (timeline, 2));
  g_autoptr (GArray) walk = fray_why_explain_choice (timeline, fray_timeline_find_seq (timeline, 3), NULL);
  g_autofree char *choices = tell_choices (fray_run_ref (run), NULL);
  g_autoptr (FrayTimeline) calls = fray_timeline_new (replay, run, FRAY_DETAIL_CALLS);
  g_autofree char *variables = tell_variables (calls, 1);

  assert_contains (variables, "spot = B2\n");
  assert_contains (variables, "who.cell = B2 (Forest)\n");
  g_assert_cmpstr (g_array_index (cover, FrayWhyNote, 2).text, ==, "armour + 2, from Forest");
  /* From F1 the wolf can get as far as D2, which is one step from being next to the knight. */
  g_assert_cmpstr (g_array_index (walk, FrayWhyNote, 0).text, ==, "Wolf chose D2");
  assert_contains (choices, "D2 scores -1 ✓\n");
}

/* With calls shown, an action has no beat of its own. */
static void
test_a_result_leads_to_its_choice (void)
{
  g_autoptr (FrayRun) run = play (load ("weights", BOSS ".strategy=bully", NULL), "lair", NULL);
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);

  for (FrayDetail detail = FRAY_DETAIL_ACTIONS; detail <= FRAY_DETAIL_CALLS; detail++) {
    g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, run, detail);
    g_autoptr (GArray) notes = fray_why_explain (timeline, fray_timeline_find_seq (timeline, 1));
    guint beat = g_array_index (notes, FrayWhyNote, notes->len - 1).beat;
    g_assert_cmpuint (beat, !=, FRAY_NO_INDEX);

    g_autoptr (GArray) reasons = fray_why_explain_choice (timeline, beat, NULL);
    g_assert_cmpstr (g_array_index (reasons, FrayWhyNote, 0).text, ==, "ogre chose Club → squire");
  }
}

static void
test_why_tells_one_side_nothing (void)
{
  g_autofree char *text =
    tell_choices (play (load ("weights", "stats.mana.hidden=yes", NULL), "lair", NULL), "red");

  g_assert_cmpstr (text, ==, "");
}

static void
assert_split (FrayValue *pack, const char *test, const char *skill, const char *condition)
{
  g_autoptr (FrayValue) line = fray_value_new_map ();
  g_autofree char *found_skill = NULL, *found_condition = NULL;

  fray_value_add_string (line, "if", test);
  fray_ai_split (pack, line, &found_skill, &found_condition);
  g_assert_cmpstr (found_skill, ==, skill);
  g_assert_cmpstr (found_condition, ==, condition);

  g_autoptr (FrayValue) joined = fray_ai_join (skill, condition);
  g_assert_cmpstr (fray_value_string (joined), ==, test);
}

static void
test_lines_as_rows_of_a_table (void)
{
  g_autoptr (FrayValue) pack = load ("weights", NULL);
  g_autoptr (FrayValue) either = fray_ai_join ("club", "(round = 1) or (round = 2)");
  g_autofree char *title = fray_ai_name_condition (pack, "who.hp < 35% * who.max_hp");

  assert_split (pack, NULL, NULL, "");
  assert_split (pack, "option = club", "club", "");
  assert_split (pack, "option = club and (round = 1 or round = 2)", "club", "(round = 1 or round = 2)");
  assert_split (pack, "option = club and round = 1 or round = 2", NULL,
                "option = club and round = 1 or round = 2");
  g_assert_cmpstr (fray_value_string (either), ==, "option = club and ((round = 1) or (round = 2))");
  g_assert_cmpstr (title, ==, "Own hp below 35%");
  g_assert_null (fray_ai_name_condition (pack, "who.hp < 35% * who.max_hp + 1"));
}

/* Each is tried for every skill, aimed or not. */
static void
test_every_preset_works (void)
{
  g_autoptr (FrayValue) pack = load ("weights", "effects=[{\"id\": \"wet\"}]", NULL);
  g_autoptr (GArray) conditions = fray_ai_list_conditions (pack, TRUE, NAN),
                     targets = fray_ai_list_targets (pack);
  FrayValue *lines = fray_value_new_list ();

  for (guint i = 0; i < conditions->len + targets->len; i++) {
    gboolean is_condition = i < conditions->len;
    const FrayAiPreset *preset = is_condition ? &g_array_index (conditions, FrayAiPreset, i)
                                              : &g_array_index (targets, FrayAiPreset, i - conditions->len);
    FrayValue *line = fray_value_append (lines, json ("{'question': 'command', 'weight': 1}"));
    g_autofree char *title =
      (is_condition ? fray_ai_name_condition : fray_ai_name_target) (pack, preset->formula);

    g_assert_cmpstr (title, ==, preset->title);
    fray_value_add_string (line, is_condition ? "if" : "score", *preset->formula ? preset->formula : NULL);
  }

  g_autoptr (FrayRun) run =
    play (fray_path_set (pack, "strategies.brute.priorities", lines, NULL), "lair", NULL);
  g_assert_cmpuint (fray_rules_get_problems (run->rules)->len, ==, 0);
}

static void
test_a_level_gained_is_in_the_replay (void)
{
  g_autoptr (FrayRun) run =
    play (load ("levels",
                "rules.main.steps=[\"next round\", \"set ann.level to 6\", \"make ann become wolf\"]", NULL),
          "meet", NULL);
  g_autoptr (FrayReplay) replay = NULL;
  g_autoptr (GPtrArray) problems = fray_replay_check (run->replay, &replay, NULL);
  g_autoptr (FrayRun) again = fray_run_verify (run->replay, NULL, FALSE, NULL, NULL);
  FrayState end = fray_state_at (replay, replay->results->len);
  g_autoptr (FrayValue) folded = fray_state_describe (end);

  g_assert_cmpuint (problems->len, ==, 0);
  g_assert_nonnull (again);
  g_assert_true (fray_value_equal (folded, run->state));
  assert_json (fray_replay_result (replay, 1)->value,
               "{'seq': 1, 'type': 'level', 'target': 'red.1', 'before': 1, 'after': 6}");
  /* It keeps its level when it becomes another. */
  FrayValue *look = fray_state_get (end, fray_replay_target (replay, "red.1"), FRAY_ASPECT_LOOK);
  g_assert_cmpfloat (fray_value_get_number (look, "level", 0), ==, 6);
}

static void
test_a_table_of_99_levels (void)
{
  g_autoptr (FrayValue) pack = load ("levels", NULL), row = json ("{'id': 'hero', 'stats': {'hp': 1}}");
  FrayValue *curve =
    fray_value_add (fray_value_add (row, "growth", fray_value_new_map ()), "hp", fray_value_new_map ());

  for (guint level = 99; level > 1; level--) {
    g_autofree char *key = g_strdup_printf ("%u", level);
    fray_value_add_number (curve, key, level * level);
  }

  g_autoptr (FrayValue) table = fray_level_table_new (pack, row, 99, NULL);
  g_assert_cmpuint (fray_value_length (table), ==, 99);
  FRAY_VALUE_EACH (level, table)
    g_assert_cmpfloat (fray_value_number (fray_path_get (level, "base.hp"), 0), ==, pow (level_index + 1, 2));
}

#define NO_DEFAULTS                                                                                          \
  "stats=[{\"id\": \"hp\", \"kind\": \"pool\"}, {\"id\": \"attack\"}, {\"id\": \"luck\"}]", "tests=[]"

/* Takes @pack. */
static void
assert_problem (FrayValue *pack, const char *path, const char *words)
{
  g_autoptr (FrayRules) rules = check (pack);
  const GPtrArray *problems = fray_rules_get_problems (rules);

  g_assert_cmpuint (problems->len, ==, 1);
  g_assert_cmpstr (((FrayProblem *) problems->pdata[0])->path, ==, path);
  assert_contains (((FrayProblem *) problems->pdata[0])->message, words);
}

static void
test_mistakes (void)
{
  assert_problem (load ("levels", "fighters.knight.growth.hp={\"ten\": 5}", NULL),
                  "fighters.knight.growth.hp.ten", "is no level");
  assert_problem (load ("levels", "fighters.knight.growth.hp.1=7", NULL), "fighters.knight.growth.hp.1",
                  "takes the place of");
  assert_problem (load ("levels", "fighters.wolf.growth.hp=roll(1, level)", NULL), "fighters.wolf.growth.hp",
                  "rolls dice");
  assert_problem (
    load ("weights", "stats.mana.owner=battle", "skills.blast.requires=[]", "stats.mana.growth=level", NULL),
    "stats.mana.growth", "only a fighter’s number or pool can grow");
  assert_problem (load ("weights", "fighters.imp.strategy=person", NULL), "fighters.imp.strategy",
                  "side’s “strategy”");
  assert_problem (load ("weights", BOSS ".strategy=brutte", NULL), BOSS ".strategy", "“brute”");
  /* The knight grows, but the wolf would be the same at level 6. */
  assert_problem (load ("levels", NO_DEFAULTS, "fighters.wolf.learns={}", NULL),
                  "encounters.meet.sides.blue.level", "changes nothing for “wolf”");
  assert_problem (load ("weights", "rules.main.steps=[\"change boss.level by 1\"]", NULL),
                  "rules.main.steps.0.by", "no fighter grows");
}

static void
test_renames_follow (void)
{
  static const char *const cases[][4] = {
    { "levels", "stats.luck", "fighters.knight.growth",
      "{'hp': {'21': 200, '5': 110}, 'other': {'3': 0.75}}" },
    { "levels", "skills.smash", "fighters.wolf.learns", "{'other': 4}" },
    { "weights", "strategies.brute", "fighters.ogre.strategy", "'other'" },
    { "weights", "stats.hp", "strategies.by_size.priorities.0.weight", "'target.other'" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayValue) pack = load (cases[i][0], NULL),
                          renamed = fray_rename (pack, cases[i][1], "other", NULL);
    assert_json (fray_path_get (renamed, cases[i][2]), cases[i][3]);
  }
}

static void
test_the_lab_reaches_a_sides_level (void)
{
  g_autoptr (FrayValue) pack = load ("levels", NULL), tunables = fray_tunables_list (pack, "meet", FALSE);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (FrayRules) higher = check (load ("levels", "encounters.meet.sides.red.level=2", NULL));
  g_autoptr (FrayRules) same = check (load ("levels", "encounters.meet.sides.red.level=1", NULL));

  g_assert_cmpfloat (
    fray_value_get_number (fray_value_find (tunables, "encounters.meet.sides.red.level"), "value", 0), ==, 1);
  g_assert_cmpfloat (
    fray_value_get_number (fray_value_find (tunables, "encounters.meet.sides.blue.level"), "value", 0), ==,
    6);
  g_assert_false (fray_reads_are_equal (rules, higher, "meet"));
  g_assert_true (fray_reads_are_equal (rules, same, "meet"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ai/chances-in-a-situation", test_chances_in_a_situation);
  g_test_add_func ("/ai/draws-keep-to-the-chances", test_draws_keep_to_the_chances);
  g_test_add_func ("/ai/a-fighter-looks-ahead", test_a_fighter_looks_ahead);
  g_test_add_func ("/ai/why-a-line-was-drawn", test_why_a_line_was_drawn);
  g_test_add_func ("/ai/why-of-other-choices", test_why_of_other_choices);
  g_test_add_func ("/ai/why-on-a-board", test_why_on_a_board);
  g_test_add_func ("/ai/a-result-leads-to-its-choice", test_a_result_leads_to_its_choice);
  g_test_add_func ("/ai/why-tells-one-side-nothing", test_why_tells_one_side_nothing);
  g_test_add_func ("/ai/lines-as-rows-of-a-table", test_lines_as_rows_of_a_table);
  g_test_add_func ("/ai/every-preset-works", test_every_preset_works);
  g_test_add_func ("/levels/a-level-gained-is-in-the-replay", test_a_level_gained_is_in_the_replay);
  g_test_add_func ("/levels/a-table-of-99-levels", test_a_table_of_99_levels);
  g_test_add_func ("/levels/mistakes", test_mistakes);
  g_test_add_func ("/levels/renames-follow", test_renames_follow);
  g_test_add_func ("/levels/the-lab-reaches-a-sides-level", test_the_lab_reaches_a_sides_level);
  return g_test_run ();
}
