/* What a campaign promises of the engine: a batch and a recording agree, a view keeps the secrets of earlier
 * stages, and a session goes from stage to stage. test_campaigns.py has the rest. */
#include "balance/fray-lab.h"
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "compile/fray-campaign.h"
#include "files/fray-file.h"
#include "model/fray-pack-private.h"
#include "record/fray-campaign-run.h"
#include "refactor/fray-rename.h"
#include "replay/fray-redact.h"
#include "schema/fray-path.h"
#include "session/fray-session.h"
#include "syntax/fray-assign.h"
#include "vm/fray-battle.h"

static FrayValue *
load (const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayFile) file =
    fray_file_open (g_test_get_filename (G_TEST_DIST, "campaign", name, NULL), FRAY_FILE_PACK, NULL, &error);

  g_assert_no_error (error);
  return fray_value_ref (file->root);
}

static GPtrArray *
record (FrayRules *rules, const char *id, guint64 seed, const char *const *choices)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *runs = fray_campaign_run (rules, &(FrayRunRequest){ id, seed, choices }, NULL, &error);

  g_assert_no_error (error);
  g_assert_no_error (((FrayRun *) runs->pdata[runs->len - 1])->failure);
  return runs;
}

/* A batch hands a carry from battle to battle, and a recording hands on JSON. */
static void
check_batch_against_replays (FrayValue *pack, const char *id, guint count)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (FrayValue) result = fray_simulate (rules, &(FraySimulation){ id, count, 7, 1 }, NULL, &error);
  FrayValue *stages = fray_value_get (result, "stages");
  g_autofree guint *wins = g_new0 (guint, fray_value_length (stages));
  g_autofree double *rounds = g_new0 (double, fray_value_length (stages));

  g_assert_no_error (error);
  for (guint i = 0; i < count; i++) {
    g_autoptr (GPtrArray) runs = record (rules, id, fray_batch_seed (7, i), NULL);
    for (guint k = 0; k < runs->len; k++) {
      const FrayRun *run = runs->pdata[k];
      wins[k] += run->carry || run->clears;
      rounds[k] += fray_value_get_number (fray_value_get (run->replay, "outcome"), "rounds", 0);
      if (i > 0)
        continue;
      g_autoptr (FrayRun) again = fray_run_verify (run->replay, rules, TRUE, NULL, &error);
      g_assert_no_error (error);
    }
  }
  FRAY_VALUE_EACH (stage, stages) {
    double mean = fray_value_get_number (fray_value_get (stage, "rounds"), "mean", 0);
    g_assert_cmpfloat (fray_value_get_number (stage, "wins", -1), ==, wins[stage_index]);
    g_assert_cmpfloat_with_epsilon (mean * fray_value_get_number (stage, "reached", 0), rounds[stage_index],
                                    1e-6);
  }
}

static void
test_batch_agrees_with_replays (void)
{
  g_autoptr (FrayValue) odds = load ("odds.fray.json");
  g_autoptr (FrayValue) carry = load ("carry.fray.json");
  g_auto (GStrv) samples = fray_samples_list ();

  check_batch_against_replays (odds, "cave", 30);
  check_batch_against_replays (carry, "journey", 2);
  for (guint i = 0; samples[i]; i++) {
    g_autoptr (FrayValue) pack = fray_samples_load (samples[i]);
    FRAY_VALUE_EACH (campaign, fray_value_get (pack, "campaigns"))
      check_batch_against_replays (pack, fray_value_get_string (campaign, "id"),
                                   g_test_thorough () ? 200 : 2);
  }
}

/* test_campaigns.py checks what such formulas give. This is about taking the short cut only where it is safe.
 */
static void
test_fixed_entry (void)
{
  static const struct {
    const char *assignment;
    gboolean is_fixed;
  } cases[] = {
    { "stats.attack.entry=max(value * fighter.level, 1)", TRUE },
    { "stats.attack.entry=value + fighter.luck", FALSE },
    { "stats.attack.entry=value + count(fighter.skills)", FALSE },
    { "stats.rage.start=value - battle.depth", FALSE },
  };
  g_autoptr (FrayValue) pack = load ("carry.fray.json");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayValue) changed = fray_path_assign (pack, cases[i].assignment, NULL);
    g_autoptr (FrayValue) open = fray_path_assign (changed, "stats.plan.hidden=no", NULL);
    g_autoptr (FrayRules) rules = fray_rules_new (open);
    g_autoptr (FrayStages) stages = fray_stages_new (rules, "journey", FRAY_PROGRAM_FAST, NULL);

    g_assert_cmpint (stages->stages[1]->has_fixed_entry, ==, cases[i].is_fixed);
  }
}

static FrayValue *
view_last_stage (const GPtrArray *runs)
{
  const FrayRun *run = runs->pdata[runs->len - 1];
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);

  return fray_replay_redact (replay, "enemy", FALSE, NULL);
}

/* These differ in the reward that was taken unseen, in every shuffle, and in the hidden plan. */
static void
test_view_keeps_earlier_secrets (void)
{
  g_autoptr (FrayValue) pack = load ("carry.fray.json");
  g_autoptr (FrayValue) timid = fray_path_assign (pack, "rules.change_everything.steps.6.to=hide", NULL);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (FrayRules) timid_rules = fray_rules_new (timid);
  g_autoptr (GPtrArray) one = record (rules, "journey", 1, (const char *[]){ "relic", "prize", NULL });
  g_autoptr (GPtrArray) other =
    record (timid_rules, "journey", 5, (const char *[]){ "prize", "prize", NULL });
  g_autoptr (FrayValue) view = view_last_stage (one);
  g_autoptr (FrayValue) other_view = view_last_stage (other);
  g_autofree char *text = fray_json_write (view);
  g_autofree char *other_text = fray_json_write (other_view);
  g_autofree char *carried = fray_json_write (((FrayRun *) other->pdata[1])->carry);

  g_assert_cmpuint (one->len, ==, 3);
  g_assert_nonnull (strstr (carried, "\"hide\""));
  g_assert_cmpstr (text, ==, other_text);
}

static void
test_session (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) sample = load ("carry.fray.json");
  g_autoptr (FrayValue) root =
    fray_path_assign (sample, "encounters.first.sides.player.strategy=person", NULL);
  g_autoptr (FrayPack) pack = fray_pack_new (&(FrayFile){ .root = root, .name = (char *) "carry" });
  g_autoptr (FrayRules) rules = fray_rules_new (root);
  g_autoptr (GPtrArray) runs = record (rules, "journey", 3, (const char *[]){ "relic", "relic", NULL });
  g_autoptr (FraySession) session = fray_session_new (pack, "journey", 3, &error);

  for (guint stage = 1; stage <= 3; stage++) {
    g_assert_no_error (error);
    g_assert_cmpuint (fray_session_get_stage (session), ==, stage);
    if (stage > 1) {
      g_assert_false (fray_session_has_next_stage (session));
      g_assert_true (fray_session_choose (session, "relic", NULL));
    }
    g_autofree char *text = fray_session_to_json (session, NULL);
    g_autofree char *recorded = fray_json_write (((FrayRun *) runs->pdata[stage - 1])->replay);
    g_assert_cmpstr (text, ==, recorded);
    g_assert_cmpint (fray_session_has_next_stage (session), ==, stage < 3);

    g_autoptr (FraySession) done = session;
    session = fray_session_next_stage (done, &error);
  }
  g_assert_error (error, FRAY_ERROR, FRAY_ERROR_INPUT);
}

static void
test_tunables (void)
{
  g_autoptr (FrayValue) pack = load ("carry.fray.json");
  g_autoptr (FrayValue) odds = load ("odds.fray.json");
  g_autoptr (FrayValue) tunables = fray_tunables_list (pack, "journey", FALSE);
  g_autoptr (FrayValue) changed = fray_tunables_set_strategy (pack, "journey", "enemy", "random");
  g_autoptr (FrayValue) strategies = fray_tunables_list_strategies (changed, "second");
  g_auto (GStrv) sides = fray_tunables_list_sides (odds, "cave");

  g_assert_nonnull (fray_value_find (tunables, "encounters.first.sides.player.items.potion"));
  g_assert_null (fray_value_find (tunables, "encounters.second.sides.player.items.potion"));
  g_assert_nonnull (fray_value_find (tunables, "fighters.wolf.stats.hp"));
  g_assert_cmpstr (fray_value_name (fray_value_find (tunables, "encounters.second.sides.enemy.level")), ==,
                   "second: enemy: Level");
  g_assert_cmpstr (fray_value_get_string (fray_value_find (strategies, "enemy"), "strategy"), ==, "random");
  g_assert_cmpstrv (sides, ((const char *[]){ "player", "rats", "king", NULL }));
}

static void
test_renaming (void)
{
  static const char *const cases[][3] = {
    { "campaigns.cave", "tests.clear_rate.encounter", "other" },
    { "encounters.hall", "campaigns.cave.stages.1", "other" },
    { "encounters.lair", "campaigns.cave.stages.2.encounter", "other" },
    { "rules.rest", "campaigns.cave.stages.2.before", "other" },
    { "encounters.gate.sides.player", "campaigns.cave.side", "other" },
    { "encounters.hall", "tests.clear_rate.bounds.1.statistic", "stages.other.win_rate" },
    { "stats.hp", "tests.clear_rate.bounds.2.statistic", "stages.hall.left.pools.other" },
    { "fighters.rat", "tests.clear_rate.bounds.3.statistic", "fighters.rats/other.deaths" },
  };
  g_autoptr (FrayValue) pack = load ("odds.fray.json");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayValue) renamed = fray_rename (pack, cases[i][0], "other", &error);

    g_assert_no_error (error);
    g_assert_cmpstr (fray_value_string (fray_path_get (renamed, cases[i][1])), ==, cases[i][2]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/campaign/batch-agrees-with-replays", test_batch_agrees_with_replays);
  g_test_add_func ("/campaign/view-keeps-earlier-secrets", test_view_keeps_earlier_secrets);
  g_test_add_func ("/campaign/fixed-entry", test_fixed_entry);
  g_test_add_func ("/campaign/session", test_session);
  g_test_add_func ("/campaign/tunables", test_tunables);
  g_test_add_func ("/campaign/renaming", test_renaming);
  return g_test_run ();
}
