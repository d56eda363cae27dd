/* A battle played answer by answer, through the public calls and through those of the window. */
#include "base/fray-json.h"
#include "fray.h"
#include "model/fray-pack-private.h"
#include "schema/fray-path.h"
#include "session/fray-session-private.h"
#include "support/support.h"

/* A person's fighter and three others, in a battle that runs @steps. */
static FraySession *
start_steps (const char *steps, GError **error)
{
  g_autofree char *text = g_strdup_printf (
    "{'format': 'fray-pack', 'version': 1, 'id': 'p', 'stats': [{'id': 'hp', 'kind': 'pool', 'health': true}],"
    " 'fighters': [{'id': 'f', 'stats': {'hp': 10}}], 'questions': [{'id': 'pick', 'options': 'fighter'}],"
    " 'rules': [{'id': 'main', 'steps': [%s]}], 'encounters': [{'id': 'e', 'rule': 'main', 'sides': ["
    "  {'id': 'a', 'strategy': 'person', 'fighters': [{'fighter': 'f', 'as': 'hero'}]},"
    "  {'id': 'b', 'fighters': [{'fighter': 'f'}, {'fighter': 'f'}, {'fighter': 'f'}]}]}]}",
    steps);
  g_autoptr (FrayValue) root = json (text);
  g_autoptr (FrayPack) pack = fray_pack_new (&(FrayFile){ .root = root });

  return fray_session_new (pack, "e", 1, error);
}

#define ASK "{'do': 'ask', 'question': 'pick', 'who': 'hero', 'from': 'fighters', 'as': 'picked'"

static char *
join_options (FraySession *session)
{
  GListModel *options = fray_question_get_options (fray_session_get_question (session));
  GString *ids = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (options); i++) {
    g_autoptr (FrayOption) option = g_list_model_get_item (options, i);
    g_string_append_printf (ids, "%s%s", i > 0 ? " " : "", fray_option_get_id (option));
  }
  return g_string_free (ids, FALSE);
}

static void
test_each_option_is_a_whole_answer (void)
{
  static const struct {
    const char *step;
    guint count;
    const char *first, *last;
  } cases[] = {
    { ASK "}", 4, "a.1", "b.3" },
    { ASK ", 'optional': true}", 4 + 1, "a.1", "pass" },
    { ASK ", 'max': 2}", 6, "a.1+b.1", "b.2+b.3" },
    { ASK ", 'max': 2, 'ordered': true}", 4 * 3, "a.1+b.1", "b.3+b.2" },
    { ASK ", 'min': 0, 'max': 3}", 4 + 6 + 4 + 1, "a.1", "pass" },
    { ASK ", 'max': 4}", 1, "a.1+b.1+b.2+b.3", "a.1+b.1+b.2+b.3" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FraySession) session = start_steps (cases[i].step, &error);
    g_assert_no_error (error);
    g_autofree char *joined = join_options (session);
    g_auto (GStrv) ids = g_strsplit (joined, " ", -1);

    g_assert_cmpuint (g_strv_length (ids), ==, cases[i].count);
    g_assert_cmpstr (ids[0], ==, cases[i].first);
    g_assert_cmpstr (ids[cases[i].count - 1], ==, cases[i].last);
    for (char **id = ids; *id; id++) {
      g_autoptr (FraySession) fresh = start_steps (cases[i].step, NULL);
      g_assert_true (fray_session_choose (fresh, *id, NULL));
    }
  }
}

static void
log_notify (GObject *object, GParamSpec *spec, GPtrArray *names)
{
  g_ptr_array_add (names, (gpointer) spec->name);
}

static void
test_only_a_legal_answer_moves_the_battle (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FraySession) session =
    start_steps (ASK "}, {'do': 'change', 'what': 'picked.hp', 'by': -3}", NULL);
  g_autoptr (FrayCombatant) spared = g_list_model_get_item (fray_session_get_fighters (session), 1);
  g_autoptr (FrayCombatant) hit = g_list_model_get_item (fray_session_get_fighters (session), 2);
  g_autoptr (FrayQuestion) question = g_object_ref (fray_session_get_question (session));
  g_autoptr (GPtrArray) notified = g_ptr_array_new ();

  g_signal_connect (session, "notify", G_CALLBACK (log_notify), notified);
  g_signal_connect (spared, "notify", G_CALLBACK (log_notify), notified);
  g_signal_connect (hit, "notify", G_CALLBACK (log_notify), notified);
  g_assert_false (fray_session_choose (session, "b.9", &error));
  g_assert_error (error, FRAY_ERROR, FRAY_ERROR_INPUT);
  assert_contains (error->message, "a.1, b.1, b.2, b.3");
  g_assert_true (fray_session_get_question (session) == question);
  g_assert_cmpuint (notified->len, ==, 0);

  g_assert_true (fray_session_choose (session, "b.2", NULL));
  g_assert_cmpfloat (fray_combatant_get_stat (hit, "hp"), ==, 7);
  g_assert_cmpfloat (fray_combatant_get_stat (spared, "hp"), ==, 10);
  g_assert_null (fray_session_get_question (session));
  g_assert_cmpuint (notified->len, ==, 3);
  g_assert_true (g_ptr_array_find_with_equal_func (notified, "stats", g_str_equal, NULL));
  g_assert_true (g_ptr_array_find_with_equal_func (notified, "question", g_str_equal, NULL));
  g_assert_true (g_ptr_array_find_with_equal_func (notified, "finished", g_str_equal, NULL));
  g_assert_false (fray_session_choose (session, "b.2", NULL));

  /* A question outlives its session. */
  g_clear_object (&session);
  g_assert_cmpuint (g_list_model_get_n_items (fray_question_get_options (question)), ==, 4);
}

static void
test_a_failing_rule_finishes_the_session (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FraySession) session =
    start_steps (ASK "}, {'do': 'change', 'what': 'hero.hp', 'by': '1 / (picked.hp - 10)'}", NULL);

  g_assert_false (fray_session_choose (session, "b.1", &error));
  g_assert_error (error, FRAY_ERROR, FRAY_ERROR_RULE);
  g_assert_true (fray_session_get_finished (session));
  g_autofree char *text = fray_session_to_json (session, NULL);
  g_autoptr (FrayValue) replay = fray_json_parse_text (text, NULL);
  assert_json (fray_value_get (fray_value_get (replay, "inputs"), "choices"), "['b.1']");
  g_assert_null (fray_value_get (replay, "outcome"));
}

static void
on_played (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  char *place = NULL;

  fray_session_play_finish (FRAY_SESSION (source), result, &place, &error);
  g_assert_no_error (error);
  *(GObject **) data = g_object_ref (source);
}

static FraySession *
wait_for (FraySession **played)
{
  while (!*played)
    g_main_context_iteration (NULL, TRUE);
  return g_steal_pointer (played);
}

/* The window records the battle afresh at each answer, and a program keeps it running. */
static void
play_both_ways (const char *sample, const char *encounter)
{
  enum { SEED = 3, MOST_ANSWERS = 6 };
  g_autoptr (FrayPack) pack = fray_pack_new_from_sample (sample, NULL);
  g_autoptr (FraySession) live = fray_session_new (pack, encounter, SEED, NULL);
  FrayMatch *match = g_new (FrayMatch, 1);
  FraySession *played = NULL;

  *match = (FrayMatch){ fray_samples_load (sample), .encounter = g_strdup (encounter), .seed = SEED };
  fray_session_start_async (match, NULL, on_played, &played);
  g_autoptr (FraySession) traced = wait_for (&played);
  for (guint turn = 0; turn < MOST_ANSWERS && !fray_session_get_finished (live); turn++) {
    const GPtrArray *questions = fray_session_get_run (traced)->questions;
    const FrayRunQuestion *recorded = questions->pdata[questions->len - 1];
    g_autofree char *offered = join_options (live);
    g_autofree char *offered_traced = join_options (traced);
    g_auto (GStrv) ids = g_strsplit (offered, " ", -1);
    const char *choice = ids[turn % g_strv_length (ids)];

    g_assert_cmpstr (offered, ==, offered_traced);
    g_assert_cmpstr (fray_question_get_prompt (fray_session_get_question (live)), ==, recorded->prompt);
    g_assert_true (fray_session_choose (live, choice, NULL));
    fray_session_choose_async (traced, questions->len - 1, choice, NULL, on_played, &played);
    g_object_unref (wait_for (&played));
  }
  g_autofree char *text = fray_session_to_json (live, NULL);
  g_autofree char *traced_text = fray_json_write (fray_session_get_run (traced)->replay);
  g_assert_true (g_str_equal (text, traced_text));
}

static void
test_the_window_and_a_program_get_the_same_battle (void)
{
  play_both_ways ("duel", "first_fight");
  play_both_ways ("party", "crypt");
  play_both_ways ("kingdoms", "five_players");
}

static void
test_every_sample_plays_to_a_replay_that_verifies (void)
{
  g_auto (GStrv) samples = fray_samples_list ();

  for (char **sample = samples; *sample; sample++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayPack) pack = fray_pack_new_from_sample (*sample, NULL);
    g_autoptr (FrayRow) encounter = g_list_model_get_item (fray_pack_get_rows (pack, "encounters"), 0);
    g_autoptr (FraySession) session = fray_session_new (pack, fray_row_get_id (encounter), 1, &error);

    g_assert_no_error (error);
    while (!fray_session_get_finished (session)) {
      GListModel *options = fray_question_get_options (fray_session_get_question (session));
      g_autoptr (FrayOption) first = g_list_model_get_item (options, 0);
      fray_session_choose (session, fray_option_get_id (first), &error);
      g_assert_no_error (error);
    }
    g_autofree char *text = fray_session_to_json (session, NULL);
    g_autoptr (FrayReplay) replay = fray_replay_new_from_json (text, NULL);
    fray_replay_verify (replay, NULL, &error);
    g_assert_no_error (error);
    g_assert_cmpfloat (fray_value_get_number (fray_value_get (replay->root, "outcome"), "rounds", -1), ==,
                       fray_session_get_round (session));
  }
}

static FrayPack *
load (const char *text)
{
  g_autofree char *data = g_strdelimit (g_strdup (text), "'", '"');
  return fray_pack_new_from_data ((const guint8 *) data, strlen (data), NULL);
}

static FraySession *
start_with (FrayPack *pack, const char *encounter, const char *setup, GError **error)
{
  g_autofree char *text = g_strdelimit (g_strdup (setup), "'", '"');
  return fray_session_new_with_setup (pack, encounter, 1, text, error);
}

static void
assert_verifies (FraySession *session)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = fray_session_to_json (session, NULL);
  g_autoptr (FrayReplay) replay = fray_replay_new_from_json (text, NULL);

  fray_replay_verify (replay, NULL, &error);
  g_assert_no_error (error);
}

#define HEROES(keys) "{'sides': [{'id': 'heroes', " keys "}]}"

static void
test_a_game_brings_its_own_line_up (void)
{
  /* The pack knows no such name, so the second has it all checked again. */
  static const char *const setups[] = {
    HEROES ("'level': 10, 'fighters': ['knight']"),
    HEROES ("'fighters': [{'fighter': 'knight', 'level': 10, 'as': 'novel'}]")
  };
  g_autoptr (FrayPack) pack = fray_pack_new_from_sample ("party", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (setups); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FraySession) session = start_with (pack, "graveyard_gate", setups[i], &error);
    g_assert_no_error (error);
    g_autoptr (FrayCombatant) knight = g_list_model_get_item (fray_session_get_fighters (session), 0);
    g_autoptr (FrayCombatant) next = g_list_model_get_item (fray_session_get_fighters (session), 1);
    g_autoptr (FrayValue) root = fray_samples_load ("party");

    g_assert_cmpfloat (fray_combatant_get_stat (knight, "max_hp"), ==,
                       fray_value_get_number (fray_path_get (root, "fighters.knight.growth.hp"), "10", 0));
    g_assert_cmpstr (fray_combatant_get_id (next), ==, "monsters.1");
    assert_verifies (session);
  }
  g_assert_false (fray_pack_get_modified (pack));
}

static void
test_a_setup_may_write_numbers_as_text (void)
{
  g_autoptr (FrayPack) pack = fray_pack_new_from_sample ("party", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (FraySession) session =
    start_with (pack, "graveyard_gate",
                "{'sides': [{'id': 'heroes', 'fighters': [{'fighter': 'knight', 'stats': {'hp': '40'}}]}],"
                " 'current': {'heroes.1': {'hp': '12'}}}",
                &error);

  g_assert_no_error (error);
  g_autoptr (FrayCombatant) knight = g_list_model_get_item (fray_session_get_fighters (session), 0);
  g_assert_cmpfloat (fray_combatant_get_stat (knight, "max_hp"), ==, 40);
  g_autofree char *save = fray_session_to_json (session, NULL);
  assert_contains (save, "\"before\": 40, \"after\": 12");
  assert_verifies (session);
}

static void
test_a_session_follows_the_edits_before_it (void)
{
  g_autoptr (FrayPack) pack = fray_pack_new_from_sample ("party", NULL);
  g_autoptr (FrayFighter) row = fray_pack_lookup_fighter (pack, "knight");

  fray_fighter_set_stat (row, "hp", 123);
  g_autoptr (FraySession) session = fray_session_new (pack, "crypt", 1, NULL);
  g_clear_object (&row);
  g_clear_object (&pack);
  g_autoptr (FrayCombatant) knight = g_list_model_get_item (fray_session_get_fighters (session), 0);
  g_assert_cmpfloat (fray_combatant_get_stat (knight, "max_hp"), ==, 123);
}

static void
test_a_bad_setup_is_an_error_with_its_place (void)
{
  static const char *const cases[][2] = {
    { "{", "setup:1:" },
    { "[]", "setup: " },
    { "{'id': 'mine'}", "“id”" },
    { "{'side': []}", "did you mean “sides”" },
    { "{'sides': 3}", "setup.sides: " },
    { "{'sides': [null]}", "setup.sides" },
    { "{'sides': [{'level': 3}]}", "“id” is missing" },
    { "{'sides': [{'id': 'heros'}]}", "its sides are: heroes, monsters" },
    { "{'constants': {'nothing': 1}}", "setup.constants.nothing: " },
    { HEROES ("'fighters': ['knigt']"), "setup.sides.heroes.fighters.0: " },
    { HEROES ("'fighters': [{'fighter': 'knight', 'stats': {'hp': 'much'}}]"),
      "setup.sides.heroes.fighters.0.stats.hp: " },
    { HEROES ("'items': {'potion': -1}"), "setup.sides.heroes.items.potion: " },
    { HEROES ("'strategy': 'wild'"), "setup.sides.heroes.strategy: " },
    { "{'current': [1]}", "setup.current: " },
    { "{'current': {'heroes.1': 5}}", "setup.current: " },
    { "{'current': {'heroes.9': {'hp': 5}}}", "“heroes.9”" },
    { "{'current': {'heroes.1': {'hp': 5, 'hq': 5}}}", "setup.current.heroes.1.hq: " },
    { "{'current': {'heroes.1': {'hp': 5}, 'heroes.2': {'hp': 'much'}}}", "setup.current.heroes.2.hp: " },
    { "{'current': {'heroes.1': {'hp': 99999}}}", "cannot be 99999" },
  };
  g_autoptr (FrayPack) pack = fray_pack_new_from_sample ("party", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (start_with (pack, "crypt", cases[i][0], &error));
    assert_contains (error->message, cases[i][1]);
  }
}

static void
assert_refused (gboolean has_worked, GError **error)
{
  g_assert_false (has_worked);
  g_assert_true (*error && (*error)->domain == FRAY_ERROR);
  g_clear_error (error);
}

/* A critical warning would end this test, as it would a host that makes those fatal. */
static void
test_a_bad_argument_is_an_error (void)
{
  g_autoptr (FrayPack) pack = fray_pack_new_from_sample ("duel", NULL);
  g_autoptr (FraySession) session = fray_session_new (pack, "first_fight", 1, NULL);
  g_autofree char *save = fray_session_to_json (session, NULL);
  g_autoptr (GString) tampered = g_string_new (save);
  GError *error = NULL;

  assert_refused (fray_pack_new_from_sample (NULL, &error) != NULL, &error);
  assert_refused (fray_pack_new_from_file (NULL, &error) != NULL, &error);
  assert_refused (fray_pack_new_from_data (NULL, 9, &error) != NULL, &error);
  assert_refused (fray_pack_new_from_data (NULL, 0, &error) != NULL, &error);
  assert_refused (fray_pack_new_from_data ((const guint8 *) save, strlen (save), &error) != NULL, &error);
  assert_refused (fray_pack_save_to_file (pack, NULL, &error), &error);
  assert_refused (fray_pack_simulate (pack, NULL, 1, 1, NULL, &error) != NULL, &error);
  assert_refused (fray_session_new (NULL, "first_fight", 1, &error) != NULL, &error);
  assert_refused (fray_session_new (pack, NULL, 1, &error) != NULL, &error);
  assert_refused (fray_session_new (pack, "\xff", 1, &error) != NULL, &error);
  assert_refused (fray_session_new_with_setup (pack, "nowhere", 1, "{}", &error) != NULL, &error);
  assert_refused (fray_session_choose (NULL, "lance", &error), &error);
  assert_refused (fray_session_choose (session, NULL, &error), &error);
  assert_refused (fray_session_to_json (NULL, &error) != NULL, &error);
  assert_refused (fray_session_next_stage (NULL, &error) != NULL, &error);
  assert_refused (fray_session_new_from_json (NULL, &error) != NULL, &error);
  assert_refused (fray_session_new_from_json ("{", &error) != NULL, &error);
  assert_refused (fray_replay_new_from_json (NULL, &error) != NULL, &error);
  assert_refused (fray_replay_verify (NULL, NULL, &error), &error);
  g_assert_cmpuint (g_string_replace (tampered, "\"max_hp\": 225", "\"max_hp\": 999", 1), ==, 1);
  assert_refused (fray_session_new_from_json (tampered->str, &error) != NULL, &error);
  g_assert_true (fray_session_choose (session, "lance", NULL));
}

static void
test_a_runaway_rule_gives_few_events_and_an_error (void)
{
  g_autoptr (FrayPack) pack = load (
    "{'format': 'fray-pack', 'version': 2, 'id': 'p', 'stats': [{'id': 'n'}], 'fighters': [{'id': 'f'}],"
    " 'questions': [{'id': 'go', 'options': 'flag'}], 'rules': [{'id': 'main', 'steps': ["
    "  'ask hero for go from [yes] as answer', 'while answer: change hero.n by 1']}],"
    " 'encounters': [{'id': 'e', 'rule': 'main', 'sides': ["
    "  {'id': 'a', 'strategy': 'person', 'fighters': [{'fighter': 'f', 'as': 'hero'}]}]}]}");
  g_autoptr (FraySession) session = fray_session_new (pack, "e", 1, NULL);
  g_autoptr (GPtrArray) events = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autoptr (GError) error = NULL;

  g_assert_false (fray_session_choose (session, "yes", &error));
  g_assert_error (error, FRAY_ERROR, FRAY_ERROR_RULE);
  for (char *event = NULL; (event = fray_session_next_event (session));)
    g_ptr_array_add (events, event);
  g_assert_cmpuint (events->len, >, 100);
  g_assert_cmpuint (events->len, <, 10000);
  assert_contains (events->pdata[events->len - 3], "action_end");
  assert_contains (events->pdata[events->len - 2], "the work limit");
  g_assert_cmpstr (events->pdata[events->len - 1], ==, "{ \"type\": \"end\" }");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/session/each-option-is-a-whole-answer", test_each_option_is_a_whole_answer);
  g_test_add_func ("/session/only-a-legal-answer-moves-the-battle",
                   test_only_a_legal_answer_moves_the_battle);
  g_test_add_func ("/session/a-failing-rule-finishes-the-session", test_a_failing_rule_finishes_the_session);
  g_test_add_func ("/session/the-window-and-a-program-get-the-same-battle",
                   test_the_window_and_a_program_get_the_same_battle);
  g_test_add_func ("/session/every-sample-plays-to-a-replay-that-verifies",
                   test_every_sample_plays_to_a_replay_that_verifies);
  g_test_add_func ("/session/a-game-brings-its-own-line-up", test_a_game_brings_its_own_line_up);
  g_test_add_func ("/session/a-session-follows-the-edits-before-it",
                   test_a_session_follows_the_edits_before_it);
  g_test_add_func ("/session/a-setup-may-write-numbers-as-text", test_a_setup_may_write_numbers_as_text);
  g_test_add_func ("/session/a-bad-setup-is-an-error-with-its-place",
                   test_a_bad_setup_is_an_error_with_its_place);
  g_test_add_func ("/session/a-bad-argument-is-an-error", test_a_bad_argument_is_an_error);
  g_test_add_func ("/session/a-runaway-rule-gives-few-events-and-an-error",
                   test_a_runaway_rule_gives_few_events_and_an_error);
  return g_test_run ();
}
