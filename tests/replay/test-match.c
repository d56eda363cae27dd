/* Battles as the window plays them: the duel's worked example, its diagram and its reasons. */
#include "base/fray-error.h"
#include "debug/fray-cursor.h"
#include "debug/fray-why.h"
#include "draw/diagram/fray-diagram.h"
#include "files/fray-file.h"
#include "record/fray-answer.h"
#include "record/fray-match.h"
#include "refactor/fray-rename.h"
#include "replay-fixtures.h"
#include "syntax/fray-assign.h"

/* The person's answers are given one by one, as by clicking. */
static FrayTimeline *
play (FrayValue *pack, const char *answers, const char *chances, FrayDetail detail)
{
  g_auto (GStrv) each = g_strsplit (answers, ",", -1);
  g_autoptr (FrayMatch) match = g_new0 (FrayMatch, 1);
  g_autoptr (FrayRun) run = NULL;
  g_autoptr (GError) error = NULL;
  char *place = NULL;

  *match = (FrayMatch){ pack ? pack : fray_samples_load ("duel"), .encounter = g_strdup ("first_fight"),
                        .seed = 1, .computer_choices = g_strsplit ("wait,tackle", ",", -1),
                        .chances = g_strsplit (chances, ",", -1) };
  for (guint i = 0;; i++) {
    run = fray_match_run (match, &place, NULL, &error);
    g_assert_no_error (error);
    if (!each[i])
      break;
    g_assert_cmpint (run->status, ==, FRAY_RUN_WAITING);
    g_strfreev (match->choices);
    match->choices = fray_match_choices (run, G_MAXUINT, each[i]);
    fray_run_unref (run);
  }
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, &error);
  g_assert_no_error (error);
  return fray_timeline_new (replay, run, detail);
}

static void
test_the_diagram_of_a_turn_has_its_calls_in_order (void)
{
  /* A * stands for arguments, or for a figure. */
  static const char *const rows[] = {
    "Round 2",
    "Battle → Battle: player_turn(Impike, Galecrest)",
    "Battle ⇢ Screen: play_turn?",
    "Screen → Screen: update()",
    "Screen → Battle: play_turn(Stun)",
    "Battle → Impike: can_pay(*)",
    "Impike ⇢ Battle: yes",
    "Battle → Stun: basic_skill.use(*)",
    "Stun → Impike: pay(*)",
    "Impike → Impike: Energy 33 → 29",
    "Stun → Stun: targeted_skill.apply_effect(*)",
    "Stun → Stun: roll 86.2*: yes*",
    "Stun → Stun: stun.apply_hit(*)",
    "Stun → Galecrest: + Stunned (3 rounds)",
    "Battle → Galecrest: stands(*)",
    "Galecrest ⇢ Battle: yes",
    "Battle → Battle: enemy_turn(Galecrest, Impike)",
    "Battle → *: choose_skill(Galecrest)",
    "* ⇢ Battle: Tackle",
    "Battle → Tackle: basic_skill.use(*)",
    "Tackle → Galecrest: pay(*)",
    "Galecrest → Galecrest: Energy 14 → 9",
    "Tackle → Tackle: targeted_skill.apply_effect(*)",
    "Tackle → Tackle: roll 15.6*: no*",
    "Tackle → Impike: miss",
    "Battle → Impike: stands(*)",
    "Impike ⇢ Battle: yes",
    "Battle → Battle: end_of_turn(*)",
    "Battle → Galecrest: Stunned (2 rounds left)",
    "Round 3",
  };
  g_autoptr (FrayTimeline) timeline = play (NULL, "wait,stun,poison,lance", "yes,no,yes", FRAY_DETAIL_CALLS);
  g_autoptr (FrayDiagram) diagram = fray_diagram_new (timeline);
  guint first = fray_diagram_row_of (diagram, fray_timeline_find_round (timeline, 2));
  g_autoptr (GArray) lifelines = fray_diagram_lifelines (diagram, first, G_N_ELEMENTS (rows));

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++) {
    g_autofree char *row = fray_diagram_describe (diagram, first + i);
    if (!g_pattern_match_simple (rows[i], row))
      g_error ("row %u is “%s”, not “%s”", i, row, rows[i]);
  }
  g_assert_cmpuint (lifelines->len, ==, 7);
}

/* A trace and the replay alone give the same actions, nested alike. */
static void
test_a_trace_gives_the_same_actions_as_the_replay (void)
{
  g_autoptr (FrayMatch) match = g_new0 (FrayMatch, 1);
  char *place = NULL;

  *match = (FrayMatch){ fray_samples_load ("arena"), .encounter = g_strdup ("six_on_six") };
  g_autoptr (FrayRun) run = fray_match_run (match, &place, NULL, NULL);
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);
  g_autoptr (FrayTimeline) traced = fray_timeline_new (replay, run, FRAY_DETAIL_ACTIONS);
  g_autoptr (FrayTimeline) recorded = fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);

  g_assert_cmpuint (traced->beats->len, ==, recorded->beats->len);
  for (guint i = 0; i < traced->beats->len; i++) {
    g_assert_cmpuint (fray_timeline_beat (traced, i)->parent, ==, fray_timeline_beat (recorded, i)->parent);
    g_assert_cmpuint (fray_timeline_beat (traced, i)->entry, ==, fray_timeline_beat (recorded, i)->entry);
  }
}

/* Impike has three skills, each checked by one call of can_pay and its return. */
static void
test_checks_fold (void)
{
  g_autoptr (FrayTimeline) timeline = play (NULL, "", "", FRAY_DETAIL_CALLS);
  g_autoptr (FrayDiagram) diagram = fray_diagram_new (timeline);
  guint ask = fixture_find_beat (timeline, "play_turn?");
  guint checked = 0;

  g_assert_true (fray_diagram_is_folded (diagram, ask));
  g_assert_cmpuint (fray_diagram_row_of (diagram, ask - 1), ==, fray_diagram_row_of (diagram, ask));
  g_assert_false (
    fray_timeline_beat (timeline, fray_timeline_step (timeline, ask, FRAY_STEP_CALL, FALSE))->offered);
  fray_diagram_set_folded (diagram, ask, FALSE);
  for (guint row = 0; row < fray_diagram_count_rows (diagram); row++) {
    g_autofree char *text = fray_diagram_describe (diagram, row);
    checked += g_pattern_match_simple ("* → Impike: can_pay(*)", text);
  }
  g_assert_cmpuint (checked, ==, 3);
}

static char *
join_notes (GArray *notes)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf (text, "%s\n", g_array_index (notes, FrayWhyNote, i).text);
  g_array_unref (notes);
  return g_string_free (text, FALSE);
}

static void
test_why_and_state_explain_a_hit (void)
{
  g_autoptr (FrayTimeline) timeline = play (NULL, "wait,stun", "yes,yes", FRAY_DETAIL_CALLS);
  guint hit = fixture_find_beat (timeline, "HP 225 → 198");
  g_autofree char *why = join_notes (fray_why_explain (timeline, hit));
  g_autofree char *state = join_notes (fray_why_state (timeline, hit));
  guint roll = hit;

  g_assert_nonnull (strstr (why, "\n= floor(2 * 37 * 50 / 68 * if("));
  g_assert_nonnull (strstr (why, "\n= 27\n"));
  g_assert_true (g_pattern_match_simple ("Call stack\nstrike(*apply_hit(*use(*duel(*HP\u00a0198*", state));
  while (fray_timeline_beat (timeline, roll)->kind != FRAY_BEAT_ROLL)
    roll--;
  g_autofree char *odds = join_notes (fray_why_explain (timeline, roll));
  g_assert_nonnull (strstr (odds, "= chance(43^2 / (43^2 + 100^2))"));
}

static void
test_a_failed_rule_ends_the_timeline (void)
{
  g_autoptr (FrayValue) duel = fray_samples_load ("duel");
  FrayValue *pack = fray_path_assign (duel, "rules.strike.steps.0.value=power / (to.defence - 30)", NULL);
  g_autoptr (FrayTimeline) timeline = play (pack, "lance", "yes", FRAY_DETAIL_CALLS);
  guint last = timeline->beats->len - 1;
  g_autofree char *frame = fray_timeline_label (timeline, fray_why_frame (timeline, last));

  g_assert_error (timeline->run->failure, FRAY_ERROR, FRAY_ERROR_RULE);
  g_assert_cmpint (fray_timeline_beat (timeline, last)->kind, ==, FRAY_BEAT_FAILURE);
  g_assert_true (g_str_has_prefix (frame, "strike("));
}

/* Plays Wait, Wait, Stun, Tackle, Stun in the duel, and then again in @edited, which it takes. */
static FrayRun *
play_again (FrayValue *edited)
{
  g_autoptr (FrayMatch) match = g_new0 (FrayMatch, 1);
  char *place = NULL;

  *match = (FrayMatch){ fray_samples_load ("duel"), .encounter = g_strdup ("first_fight"),
                        .choices = g_strsplit ("wait,wait,stun,tackle,stun,wait", ",", -1),
                        .chances = g_strsplit ("no,no,no", ",", -1) };
  match->earlier = fray_match_run (match, &place, NULL, NULL);
  g_assert_cmpuint (match->earlier->questions->len, ==, 7);
  fray_value_unref (match->pack);
  match->pack = edited;
  FrayRun *run = fray_match_run (match, &place, NULL, NULL);
  g_assert_cmpint (run->status, ==, FRAY_RUN_WAITING);
  return run;
}

/* After an edit that makes Stun too dear, or puts another skill in its place, the battle waits where it was
 * chosen. */
static void
test_edit_keeps_legal_answers (void)
{
  g_autoptr (FrayRun) dear =
    play_again (fixture_alter (fray_samples_load ("duel"), "skills.stun.params.cost", "99"));
  g_autoptr (FrayRun) replaced = play_again (
    fixture_alter (fray_samples_load ("duel"), "fighters.impike.skills", "['lance', 'aim', 'wait']"));

  g_assert_cmpuint (dear->questions->len, ==, 3);
  g_assert_cmpuint (replaced->questions->len, ==, 3);
}

static void
test_answers_follow_a_rename (void)
{
  g_autoptr (FrayValue) pack = fray_samples_load ("duel");
  g_autoptr (FrayRun) run = play_again (fray_rename (pack, "skills.stun", "daze", NULL));
  g_auto (GStrv) answers = fray_match_choices (run, G_MAXUINT, NULL);

  g_assert_cmpstrv (answers, ((const char *[]){ "wait", "wait", "daze", "tackle", "daze", "wait", NULL }));
}

/* Whatever seeks and steps came before, and at either detail, the state is the one that playing gives. */
static void
test_random_seeks_keep_the_state_right (void)
{
  g_autoptr (FrayTimeline) timeline = play (NULL, "stun,coffee,wait,lance", "yes,yes,yes", FRAY_DETAIL_CALLS);
  g_autoptr (FrayTimeline) actions = fray_timeline_new (timeline->replay, timeline->run, FRAY_DETAIL_ACTIONS);
  g_autoptr (FrayCursor) cursor = fray_cursor_new ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);
  const FrayEntity *foe = fray_replay_target (timeline->replay, "enemy.1");

  fray_cursor_set_timeline (cursor, timeline, 0);
  for (guint i = 0; i < 2000; i++) {
    guint before = fray_cursor_get_position (cursor);
    gboolean forward = g_rand_boolean (dice);
    double hp = 93;

    if (i % 3 == 0) {
      fray_cursor_seek (cursor, g_rand_int_range (dice, 0, (int) timeline->beats->len));
    } else {
      fray_cursor_step (cursor, g_rand_int_range (dice, FRAY_STEP_CALL, FRAY_STEP_QUESTION + 1), forward);
      guint after = fray_cursor_get_position (cursor);
      g_assert_true (forward ? after > before || after + 1 == timeline->beats->len
                             : after < before || after == 0);
    }
    FrayState state = fray_cursor_get_state (cursor);
    for (guint seq = 1; seq <= state.seq; seq++) {
      FrayValue *result = fray_replay_result (state.replay, seq)->value;
      if (g_strcmp0 (fray_value_get_string (result, "target"), "enemy.1") == 0 &&
          g_strcmp0 (fray_value_get_string (result, "stat"), "hp") == 0)
        hp = fray_value_get_number (result, "after", -1);
    }
    g_assert_cmpfloat (fray_value_number (fray_state_stat (state, foe, "hp"), -1), ==, hp);
    state.seq =
      fray_timeline_beat (actions, fray_timeline_match (actions, timeline, fray_cursor_get_position (cursor)))
        ->seq;
    g_assert_cmpfloat (fray_value_number (fray_state_stat (state, foe, "hp"), -1), ==, hp);
  }
}

static void
pick (FrayAnswer *answer, guint index, gboolean is_taken)
{
  g_autoptr (GPtrArray) list = fray_answer_list (answer);

  g_assert_cmpuint (index, <, list->len);
  g_assert_cmpint (fray_answer_pick (answer, list->pdata[index]), ==, is_taken);
}

static void
test_an_answer_is_built_from_legal_picks (void)
{
  static const FrayRunOption options[] = {
    { "fire@x", "fire", "x", .refusal = "Too far" },
    { "fire@y", "fire", "y" },
    { "fire@z", "fire", "z" },
    { "rest", "rest" },
    { "ice", "ice", .refusal = "No mana" },
    { "mend@x", "mend", "x" },
  };
  g_autoptr (GArray) all =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (FrayRunOption)), options, G_N_ELEMENTS (options));
  FrayRunQuestion question = { .min = 2, .max = 2, .options = all };
  g_autoptr (FrayAnswer) answer = fray_answer_new (&question);

  pick (answer, 2, FALSE);
  pick (answer, 3, TRUE);
  g_assert_null (fray_answer_text (answer));
  pick (answer, 0, TRUE);
  g_assert_nonnull (answer->aiming);
  pick (answer, 0, FALSE);
  pick (answer, 2, TRUE);
  pick (answer, 1, FALSE);
  g_autofree char *first = fray_answer_text (answer);
  g_assert_cmpstr (first, ==, "mend@x+fire@z");
  pick (answer, 3, TRUE);
  pick (answer, 1, TRUE);
  g_autofree char *second = fray_answer_text (answer);
  g_assert_cmpstr (second, ==, "fire@z+rest");
  g_assert_true (fray_answer_back (answer));
  g_assert_null (fray_answer_text (answer));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/match/an-answer-is-built-from-legal-picks", test_an_answer_is_built_from_legal_picks);
  g_test_add_func ("/match/the-diagram-of-a-turn-has-its-calls-in-order",
                   test_the_diagram_of_a_turn_has_its_calls_in_order);
  g_test_add_func ("/match/a-trace-gives-the-same-actions-as-the-replay",
                   test_a_trace_gives_the_same_actions_as_the_replay);
  g_test_add_func ("/match/checks-fold", test_checks_fold);
  g_test_add_func ("/match/why-and-state-explain-a-hit", test_why_and_state_explain_a_hit);
  g_test_add_func ("/match/a-failed-rule-ends-the-timeline", test_a_failed_rule_ends_the_timeline);
  g_test_add_func ("/match/edit-keeps-legal-answers", test_edit_keeps_legal_answers);
  g_test_add_func ("/match/answers-follow-a-rename", test_answers_follow_a_rename);
  g_test_add_func ("/match/random-seeks-keep-the-state-right", test_random_seeks_keep_the_state_right);
  return g_test_run ();
}
