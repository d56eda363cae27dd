/* A battle's memory grows as it is needed, and a battle that cannot have more fails with an error. */
#include "balance/fray-batch.h"
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "drive/fray-test-row.h"
#include "files/fray-file.h"
#include "record/fray-run.h"
#include "schema/fray-path.h"

#include <stdlib.h>

#define EVERY_CALL_UP_TO 200 /* Later allocations are sampled. */

/* All of a battle's memory comes from g_try_malloc0(), and this program's own takes the place of GLib's. */
static struct {
  guint calls;
  guint failing_call; /* From 1; or 0. */
  gsize bytes;
} allocator;

gpointer
g_try_malloc0 (gsize size)
{
  if (++allocator.calls == allocator.failing_call)
    return NULL;
  allocator.bytes += size;
  return calloc (1, size);
}

static void
fail_call (guint number)
{
  allocator.calls = allocator.bytes = 0;
  allocator.failing_call = number;
}

/* Plays @encounter in some way, and gives what came of it as text. */
typedef char *Player (FrayRules *rules, const char *encounter, GError **error);

static char *
record (FrayRules *rules, const char *encounter, GError **error)
{
  FrayRunRequest request = { .encounter = encounter, .seed = 1, .trace = TRUE };
  g_autoptr (FrayRun) run = fray_run_new (rules, &request, NULL, error);

  if (!run)
    return NULL;
  g_assert_no_error (run->failure);
  return fray_json_write (run->replay);
}

static char *
play (FrayRules *rules, const char *encounter, GError **error)
{
  g_autoptr (FrayProgram) program = fray_program_new (rules, encounter, FRAY_PROGRAM_FAST, error);
  g_autoptr (FrayBattle) battle = program ? fray_battle_new (program, 1, error) : NULL;

  if (!battle)
    return NULL;
  if (fray_battle_play (battle) == FRAY_BATTLE_FAILED) {
    g_propagate_error (error, fray_battle_get_failure (battle, NULL));
    return NULL;
  }
  g_autoptr (FrayValue) state = fray_battle_describe (battle);
  return fray_battle_check_memory (battle, error) ? fray_json_write (state) : NULL;
}

static char *
simulate (FrayRules *rules, const char *encounter, GError **error)
{
  FraySimulation simulation = { .encounter = encounter, .battles = 2, .jobs = 1 };
  g_autoptr (FrayTotals) totals = fray_batch_run_shard (rules, &simulation, NULL, error);

  return totals ? g_strdup ("simulated") : NULL;
}

static void
assert_each_failure_is_reported (Player *player, FrayRules *rules, const char *encounter)
{
  fail_call (0);
  g_autofree char *whole = player (rules, encounter, NULL);
  guint calls = allocator.calls;

  g_assert_nonnull (whole);
  g_assert_cmpuint (calls, >, 0);
  for (guint number = 1; number <= calls; number += 1 + number / EVERY_CALL_UP_TO) {
    g_autoptr (GError) error = NULL;

    fail_call (number);
    g_assert_null (player (rules, encounter, &error));
    g_assert_error (error, FRAY_ERROR, FRAY_ERROR_NO_MEMORY);
  }
  fail_call (0);
}

static void
assert_moving_changes_nothing (Player *player, FrayRules *rules, const char *encounter)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *usual = player (rules, encounter, &error);

  if (g_error_matches (error, FRAY_ERROR, FRAY_ERROR_REFUSED))
    return;
  g_assert_no_error (error);
  g_setenv ("FRAY_DEBUG_MEMORY", "1", TRUE);
  g_autofree char *moved = player (rules, encounter, &error);
  g_unsetenv ("FRAY_DEBUG_MEMORY");
  g_assert_no_error (error);
  g_assert_true (g_str_equal (moved, usual));
}

static FrayRules *
load_sample (const char *name)
{
  g_autoptr (FrayValue) pack = fray_samples_load (name);
  return fray_rules_new (pack);
}

static FrayRules *
load_pack (const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayFile) file =
    fray_file_open (g_test_get_filename (G_TEST_DIST, "engine", name, NULL), FRAY_FILE_PACK, NULL, &error);

  g_assert_no_error (error);
  return fray_rules_new (file->root);
}

static const char *
first_encounter (FrayRules *rules)
{
  return fray_value_get_string (fray_value_at (fray_value_get (fray_rules_get_pack (rules), "encounters"), 0),
                                "id");
}

static void
test_moving_the_heap_changes_no_sample (gconstpointer name)
{
  g_autoptr (FrayRules) rules = load_sample (name);

  assert_moving_changes_nothing (record, rules, first_encounter (rules));
  assert_moving_changes_nothing (play, rules, first_encounter (rules));
  g_setenv ("FRAY_DEBUG_MEMORY", "1", TRUE);
  FRAY_VALUE_EACH (row, fray_value_get (fray_rules_get_pack (rules), "tests")) {
    g_autoptr (GError) error = NULL;
    fray_test_row_run (rules, fray_value_get_string (row, "id"), &error);
    g_assert_no_error (error);
  }
  g_unsetenv ("FRAY_DEBUG_MEMORY");
}

static void
test_a_sample_reports_each_failed_allocation (gconstpointer name)
{
  g_autoptr (FrayRules) rules = load_sample (name);

  assert_each_failure_is_reported (play, rules, first_encounter (rules));
  assert_each_failure_is_reported (simulate, rules, first_encounter (rules));
}

/* In these bets, look-ahead runs the past again and deals cards afresh. */
static void
test_guessing_secrets (void)
{
  static const char *const bets[] = { "bet_on_chosen_creation", "bet_on_mark", "bet_on_card_left",
                                      "bet_on_health", "bet_on_revealed_card" };
  g_autoptr (FrayRules) original = load_pack ("secrets.fray.json");

  for (guint i = 0; i < G_N_ELEMENTS (bets); i++) {
    g_autofree char *assignment = g_strconcat ("encounters.game.rule=", bets[i], NULL);
    g_autoptr (FrayValue) pack = fray_path_assign (fray_rules_get_pack (original), assignment, NULL);
    g_autoptr (FrayRules) rules = fray_rules_new (pack);

    assert_moving_changes_nothing (record, rules, "game");
    assert_each_failure_is_reported (play, rules, "game");
  }
}

/* Each array outgrows its first block, both in a rule and in the formula of a modifier. */
static void
test_every_array_grows (void)
{
  g_autoptr (FrayRules) rules = load_pack ("growth.fray.json");
  g_autoptr (GError) error = NULL;

  fray_test_row_run (rules, "sums", &error);
  g_assert_no_error (error);
  assert_moving_changes_nothing (record, rules, "growth");
  assert_each_failure_is_reported (record, rules, "growth");
  assert_each_failure_is_reported (simulate, rules, "growth");
}

/* Looking ahead copies the battle, and runs its past again on further copies. */
static void
test_looking_ahead (gconstpointer rule)
{
  g_autoptr (FrayRules) original = load_pack ("secrets.fray.json");
  g_autofree char *assignment = g_strconcat ("encounters.game.rule=", rule, NULL);
  g_autoptr (FrayValue) pack = fray_path_assign (fray_rules_get_pack (original), assignment, NULL);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);

  assert_moving_changes_nothing (record, rules, "game");
  assert_each_failure_is_reported (play, rules, "game");
  /* Now every copy has to allocate, so each of those fails in its turn too. */
  g_setenv ("FRAY_DEBUG_MEMORY", "1", TRUE);
  assert_each_failure_is_reported (play, rules, "game");
  g_unsetenv ("FRAY_DEBUG_MEMORY");
}

static void
test_a_battle_takes_under_a_megabyte (void)
{
  g_autoptr (FrayRules) rules = load_sample ("party");
  g_autoptr (FrayProgram) program = fray_program_new (rules, "crypt", FRAY_PROGRAM_OBSERVED, NULL);

  /* This counts the blocks that it has outgrown too. */
  fail_call (0);
  g_autoptr (FrayBattle) battle = fray_battle_new (program, 1, NULL);
  g_assert_cmpint (fray_battle_play (battle), ==, FRAY_BATTLE_OVER);
  g_test_message ("%" G_GSIZE_FORMAT " bytes", allocator.bytes);
  g_assert_cmpuint (allocator.bytes, <, 1 << 20);

  /* The same battle again fits in what it has. */
  fail_call (0);
  fray_battle_reset (battle, 1);
  g_assert_cmpint (fray_battle_play (battle), ==, FRAY_BATTLE_OVER);
  g_assert_cmpuint (allocator.calls, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_auto (GStrv) samples = fray_samples_list ();

  for (guint i = 0; samples[i]; i++) {
    g_autofree char *moving = g_strconcat ("/memory/moving-the-heap-changes-nothing/", samples[i], NULL);
    g_autofree char *failing = g_strconcat ("/memory/each-failed-allocation-is-reported/", samples[i], NULL);
    g_test_add_data_func (moving, samples[i], test_moving_the_heap_changes_no_sample);
    g_test_add_data_func (failing, samples[i], test_a_sample_reports_each_failed_allocation);
  }
  g_test_add_func ("/memory/guessing-secrets", test_guessing_secrets);
  g_test_add_func ("/memory/every-array-grows", test_every_array_grows);
  g_test_add_data_func ("/memory/looking-ahead/past-a-roll", "bet_on_roll", test_looking_ahead);
  g_test_add_data_func ("/memory/looking-ahead/at-cards", "bet_on_card", test_looking_ahead);
  g_test_add_func ("/memory/a-battle-takes-under-a-megabyte", test_a_battle_takes_under_a_megabyte);
  return g_test_run ();
}
