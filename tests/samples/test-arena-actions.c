/* The shape of the arena's actions in its replays, which a test row cannot see: what follows a base effect is
 * one level deep and in order, and only a base effect sets off a passive. */
#include "files/fray-file.h"
#include "record/fray-run.h"
#include "schema/fray-path.h"
#include "support/support.h"

#define REPLAYS 200

typedef enum { ENERGY, EFFECT, EXTRA, PASSIVE_OF_ATTACKER, PASSIVE_OF_HIT, PASSIVE_OF_OTHER, N_STAGES } Stage;

typedef struct {
  guint stages[N_STAGES];
  guint too_deep, out_of_order, stray_passives;
} Tally;

static gboolean
says (const FrayValue *map, const char *key, const char *text)
{
  return g_strcmp0 (fray_value_get_string (map, key), text) == 0;
}

static gboolean
base_effect_hurt (FrayValue *action, const char *fighter)
{
  FRAY_VALUE_EACH (result, fray_value_get (action, "results"))
    if (says (result, "type", "damage") && says (result, "target", fighter))
      return TRUE;
  return FALSE;
}

static Stage
stage_of (FrayValue *action, FrayValue *sub)
{
  const char *actor = fray_value_get_string (sub, "actor");

  if (says (sub, "kind", "passive"))
    return says (action, "actor", actor)      ? PASSIVE_OF_ATTACKER
           : base_effect_hurt (action, actor) ? PASSIVE_OF_HIT
                                              : PASSIVE_OF_OTHER;
  if (!fray_value_get (sub, "uses"))
    return ENERGY;
  return says (sub, "kind", "effect_added") ? EFFECT : EXTRA;
}

/* Whether the passive's own condition is met by the base effect, and not by what an earlier passive did. */
static gboolean
answers_base_effect (FrayValue *action, FrayValue *passive)
{
  if (says (passive, "uses", "riposte"))
    return base_effect_hurt (action, fray_value_get_string (passive, "actor"));
  if (says (passive, "uses", "vigil"))
    FRAY_VALUE_EACH (result, fray_value_get (passive, "results"))
      if (says (result, "type", "heal"))
        return base_effect_hurt (action, fray_value_get_string (result, "target"));
  return says (action, "kind", "skill");
}

static void
tally_action (Tally *tally, FrayValue *action)
{
  FrayValue *results = fray_value_get (action, "results");
  double base_ends =
    fray_value_get_number (fray_value_at (results, fray_value_length (results) - 1), "seq", 0);
  Stage reached = ENERGY;

  tally->stray_passives += says (action, "kind", "passive");
  FRAY_VALUE_EACH (sub, fray_value_get (action, "sub_actions")) {
    Stage stage = stage_of (action, sub);
    tally->stages[stage]++;
    tally->too_deep += fray_value_length (fray_value_get (sub, "sub_actions"));
    tally->out_of_order += stage < reached || (stage == ENERGY) != (sub_index == 0) ||
                           fray_value_get_number (sub, "after_seq", 0) < base_ends;
    tally->stray_passives += stage >= PASSIVE_OF_ATTACKER && !answers_base_effect (action, sub);
    reached = stage;
  }
}

/* With @path, the pack has the JSON @change there. */
static Tally
tally_replays (guint replays, const char *path, const char *change)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) sample = fray_samples_load ("arena");
  g_autoptr (FrayValue) pack =
    path ? fray_path_set (sample, path, json (change), &error) : fray_value_ref (sample);
  g_assert_no_error (error);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  Tally tally = { 0 };

  for (guint seed = 1; seed <= replays; seed++) {
    g_autoptr (FrayRun) run =
      fray_run_new (rules, &(FrayRunRequest){ .encounter = "six_on_six", .seed = seed }, NULL, &error);
    g_assert_no_error (error);
    g_assert_no_error (run->failure);
    FRAY_VALUE_EACH (round, fray_value_get (run->replay, "rounds"))
      FRAY_VALUE_EACH (action, fray_value_get (round, "actions"))
        tally_action (&tally, action);
  }
  return tally;
}

static void
test_shape (void)
{
  Tally tally = tally_replays (REPLAYS, NULL, NULL);

  g_assert_cmpuint (tally.too_deep, ==, 0);
  g_assert_cmpuint (tally.out_of_order, ==, 0);
  g_assert_cmpuint (tally.stray_passives, ==, 0);
  for (guint stage = 0; stage < N_STAGES; stage++)
    g_assert_cmpuint (tally.stages[stage], >, REPLAYS);
}

/* The tally is worth something only if it notices a pack that breaks each rule. */
static void
test_broken_packs_are_noticed (void)
{
  Tally nested = tally_replays (5, "skills.riposte.triggers.0.steps",
                                "[{ 'do': 'emit', 'event': 'acted', 'user': 'holder', "
                                "'struck': '[event.user]' }]");
  Tally reversed = tally_replays (5, "rules.passive_order.value", "'reverse(fighters)'");
  Tally unprovoked = tally_replays (5, "skills.riposte.triggers.0.if",
                                    "'event.user.standing and event.user.side != holder.side'");

  g_assert_cmpuint (nested.too_deep, >, 0);
  g_assert_cmpuint (reversed.out_of_order, >, 0);
  g_assert_cmpuint (unprovoked.stray_passives, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/arena/actions-are-flat-and-ordered", test_shape);
  g_test_add_func ("/arena/broken-packs-are-noticed", test_broken_packs_are_noticed);
  return g_test_run ();
}
