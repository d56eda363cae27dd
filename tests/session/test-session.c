/* A battle played answer by answer, through the public calls and through those of the window. */
#include "base/fray-json.h"
#include "fray.h"
#include "model/fray-pack-private.h"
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
  return g_test_run ();
}
