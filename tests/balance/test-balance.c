/* The lab's statistics, on a coin whose odds are known exactly. */
#include "balance/fray-batch.h"
#include "balance/fray-lab.h"
#include "files/fray-file.h"
#include "fray.h"
#include "schema/fray-path.h"
#include "support/support.h"

#define RUNS 400

static FrayRules *
coin (const char *path, double value)
{
  g_autoptr (FrayFile) file = fray_file_open (
    g_test_get_filename (G_TEST_DIST, "balance", "coin.fray.json", NULL), FRAY_FILE_PACK, NULL, NULL);
  g_autoptr (FrayRules) rules = fray_rules_new (file->root);
  g_autoptr (GError) error = NULL;
  FrayRules *changed = fray_variant_with_number (rules, path, value, &error);

  g_assert_no_error (error);
  return changed;
}

/* Coverage over 400 runs has a standard error of 1.1 points; this allows three of them. */
static void
assert_coverage (FrayRules *rules, FrayRules *after, double truth)
{
  guint covered = 0;

  for (guint seed = 0; seed < RUNS; seed++) {
    FraySimulation simulation = { "once", 400, seed, 1, .brief = TRUE };
    g_autoptr (FrayValue) result = after ? fray_compare_packs (rules, after, &simulation, NULL, NULL)
                                         : fray_simulate (rules, &simulation, NULL, NULL);
    FrayValue *heads = fray_path_get (result, "sides.heads");
    covered += fray_interval_get (heads, 0) <= truth && truth <= fray_interval_get (heads, 1);
  }
  g_test_message ("%u of %u intervals cover", covered, RUNS);
  g_assert_cmpfloat_with_epsilon ((double) covered / RUNS, 0.95, 0.033);
}

static void
test_rate_coverage (void)
{
  g_autoptr (FrayRules) rules = coin ("constants.odds", 0.3);
  assert_coverage (rules, NULL, 0.3);
}

static void
test_difference_coverage (void)
{
  g_autoptr (FrayRules) before = coin ("constants.odds", 0.3);
  g_autoptr (FrayRules) after = coin ("constants.odds", 0.45);
  assert_coverage (before, after, 0.15);
}

static void
test_first_failure (void)
{
  g_autoptr (FrayRules) rules = coin ("constants.fault", 0.0002);
  g_autoptr (FrayProgram) program = fray_program_new (rules, "once", FRAY_PROGRAM_OBSERVED, NULL);
  g_autoptr (FrayBattle) battle = fray_battle_new (program, 0, NULL);
  guint64 index = 0;

  do
    fray_battle_reset (battle, fray_batch_seed (3, index++));
  while (fray_battle_play (battle) != FRAY_BATTLE_FAILED);
  for (guint jobs = 1; jobs <= 7; jobs += 3) {
    FrayProgress progress = { 0 };
    g_autoptr (GError) error = NULL;
    g_autofree char *seed = g_strdup_printf ("seed %" G_GUINT64_FORMAT, fray_batch_seed (3, index - 1));
    g_assert_null (fray_simulate (rules, &(FraySimulation){ "once", 1000000, 3, jobs, .progress = &progress },
                                  NULL, &error));
    assert_contains (error->message, seed);
    g_assert_true (progress.failed);
    g_assert_cmpuint (progress.failed_seed, ==, fray_batch_seed (3, index - 1));
  }
}

typedef struct {
  FrayProgress progress;
  GCancellable *cancellable;
} Watch;

static gpointer
cancel_once_begun (gpointer data)
{
  Watch *watch = data;
  while (watch->progress.done == 0)
    g_usleep (1000);
  g_cancellable_cancel (watch->cancellable);
  return NULL;
}

static void
test_a_batch_can_be_cancelled (void)
{
  g_autoptr (FrayRules) rules = coin ("constants.odds", 0.3);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  Watch watch = { .cancellable = cancellable };
  GThread *thread = g_thread_new ("watch", cancel_once_begun, &watch);

  g_assert_null (
    fray_simulate (rules, &(FraySimulation){ "once", FRAY_MOST_BATTLES, 1, 3, .progress = &watch.progress },
                   cancellable, &error));
  g_thread_join (thread);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (watch.progress.total, ==, FRAY_MOST_BATTLES);
}

/* The threads share each sample's rules and program, which `./dev threads` watches here. */
static void
test_any_jobs (void)
{
  g_auto (GStrv) samples = fray_samples_list ();

  for (char **sample = samples; *sample; sample++) {
    g_autoptr (FrayValue) pack = fray_samples_load (*sample);
    g_autoptr (FrayRules) rules = fray_rules_new (pack);
    const char *encounter =
      fray_value_get_string (fray_value_at (fray_value_get (pack, "encounters"), 0), "id");
    g_autoptr (FrayValue) one = fray_simulate (rules, &(FraySimulation){ encounter, 40, 1, 1 }, NULL, NULL);
    g_autoptr (FrayValue) three = fray_simulate (rules, &(FraySimulation){ encounter, 40, 1, 3 }, NULL, NULL);

    g_assert_nonnull (one);
    g_assert_true (fray_value_equal (one, three));
  }
}

static void
test_each_tunable_has_its_path_and_name (void)
{
  g_autoptr (FrayValue) pack = json (
    "{'stats': [{'id': 'aim', 'name': 'Aim'}], 'items': [{'id': 'ale', 'name': 'Ale', 'params': {'heals': 5}}],"
    " 'effects': [{'id': 'dazed', 'name': 'Dazed', 'duration': 2,"
    "              'modifiers': [{'stat': 'aim', 'multiply': 'stacks'}, {'stat': 'aim', 'add': -4}]},"
    "             {'id': 'blind', 'name': 'Blind', 'modifiers': [{'stat': 'aim', 'override': 1}]}],"
    " 'encounters': [{'id': 'inn', 'sides': [{'id': 'us', 'name': 'Us', 'items': {'ale': 3}}]}]}");
  static const struct {
    const char *name;
    double value;
  } wanted[] = {
    { "Us: Ale", 3 }, { "Dazed: Duration", 2 }, { "Dazed: Aim", -4 }, { "Blind: Aim", 1 }, { "Ale: heals", 5 }
  };
  g_autoptr (FrayValue) tunables = fray_tunables_list (pack, "inn", FALSE);

  g_assert_cmpuint (fray_value_length (tunables), ==, G_N_ELEMENTS (wanted));
  FRAY_VALUE_EACH (tunable, tunables) {
    g_assert_cmpstr (fray_value_name (tunable), ==, wanted[tunable_index].name);
    g_assert_cmpfloat (fray_value_number (fray_path_get (pack, fray_value_get_string (tunable, "id")), 0), ==,
                       wanted[tunable_index].value);
  }
}

/* Plays the start of a battle with a line-up of its own, as a game would. Gives its events and its replay. */
static gpointer
play_session (gpointer pack)
{
  static const char setup[] = "{ \"sides\": [{ \"id\": \"heroes\", \"level\": 3 }] }";
  g_autoptr (FraySession) session = fray_session_new_with_setup (pack, "graveyard_gate", 1, setup, NULL);
  GString *told = g_string_new (NULL);

  for (guint answers = 0; answers < 4; answers++) {
    for (char *event = NULL; (event = fray_session_next_event (session)); g_free (event))
      g_string_append (told, event);
    GListModel *options = fray_question_get_options (fray_session_get_question (session));
    g_autoptr (FrayOption) first = g_list_model_get_item (options, 0);
    g_assert_true (fray_session_choose (session, fray_option_get_id (first), NULL));
  }
  g_autofree char *replay = fray_session_to_json (session, NULL);
  return g_string_free (g_string_append (told, replay), FALSE);
}

static void
test_sessions_run_side_by_side (void)
{
  g_autoptr (FrayPack) pack = fray_pack_new_from_sample ("party", NULL);
  g_autofree char *alone = play_session (pack);
  GThread *threads[4];

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("session", play_session, pack);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++) {
    g_autofree char *told = g_thread_join (threads[i]);
    g_assert_true (g_str_equal (told, alone));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/balance/rate-intervals-cover", test_rate_coverage);
  g_test_add_func ("/balance/difference-intervals-cover", test_difference_coverage);
  g_test_add_func ("/balance/first-failure-is-reported", test_first_failure);
  g_test_add_func ("/balance/a-batch-can-be-cancelled", test_a_batch_can_be_cancelled);
  g_test_add_func ("/balance/any-jobs-give-one-result", test_any_jobs);
  g_test_add_func ("/balance/each-tunable-has-its-path-and-name", test_each_tunable_has_its_path_and_name);
  g_test_add_func ("/balance/sessions-run-side-by-side", test_sessions_run_side_by_side);
  return g_test_run ();
}
