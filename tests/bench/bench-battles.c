/* What a battle costs, in units of one duel written straight into C. The two are timed in turns within one
 * run, and each figure is the best of its turns, since a busy machine only ever adds time. */
#include "../engine/plain-duel.h"
#include "engine/fray-tally.h"
#include "model/fray-file.h"

#define TURNS 9
#define TURN_MICROSECONDS 40000

static double
time_plain_duel (void)
{
  const guint duels = 50000;
  gint64 start = g_get_monotonic_time ();
  int rounds = 0;

  for (guint i = 0; i < duels; i++)
    plain_duel (plain_even_match, i, &rounds);
  return (double) (g_get_monotonic_time () - start) / duels;
}

static double
time_battles (FrayBattle *battle, FrayTally *tally, double *actions)
{
  gint64 start = g_get_monotonic_time (), elapsed = 0;
  guint battles = 0;

  for (*actions = 0; elapsed < TURN_MICROSECONDS; elapsed = g_get_monotonic_time () - start)
    for (guint i = 0; i < 32; i++) {
      fray_battle_reset (battle, fray_batch_seed (1, battles++));
      if (fray_battle_play (battle) != FRAY_BATTLE_OVER)
        g_error ("%s", fray_battle_get_failure (battle, NULL)->message);
      fray_tally_close (tally, battle);
      *actions += fray_battle_get_actions (battle);
    }
  *actions /= battles;
  return (double) elapsed / battles;
}

static void
measure (const char *sample, FrayRules *rules, const char *encounter)
{
  g_autoptr (FrayProgram) program = fray_program_new (rules, encounter, FRAY_PROGRAM_FAST, NULL);
  if (!program)
    return; /* A side may not enter. */

  g_autoptr (FrayBattle) battle = fray_battle_new (program, 1);
  g_autoptr (FrayTally) tally = fray_tally_new (program);
  double unit = G_MAXDOUBLE, cost = G_MAXDOUBLE, actions = 0;

  fray_battle_set_tally (battle, tally);
  for (guint turn = 0; turn < TURNS; turn++) {
    double plain = time_plain_duel (), engine = time_battles (battle, tally, &actions);
    unit = MIN (unit, plain);
    cost = MIN (cost, engine);
  }
  g_print ("%-9s %-20s %9.2f %8.3f %9.1f %9.2f\n", sample, encounter, cost, unit, cost / unit,
           cost / unit / MAX (actions, 1));
}

/* With arguments, only the encounters that they name. */
int
main (int argc, char **argv)
{
  g_auto (GStrv) samples = fray_samples_list ();

  g_print ("%-9s %-20s %9s %8s %9s %9s\n", "pack", "encounter", "us/battle", "us/unit", "units", "an action");
  for (guint i = 0; samples[i]; i++) {
    g_autoptr (FrayValue) pack = fray_samples_load (samples[i]);
    g_autoptr (FrayRules) rules = fray_rules_new (pack);
    FRAY_VALUE_EACH (encounter, fray_value_get (pack, "encounters")) {
      const char *id = fray_value_get_string (encounter, "id");
      if (argc < 2 || g_strv_contains ((const char **) argv, id))
        measure (samples[i], rules, id);
    }
  }
  return 0;
}
