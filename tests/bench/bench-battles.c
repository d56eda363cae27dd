/* What battles cost, against the targets in docs/performance.md. The unit is one duel written straight into
 * C. What is compared is timed in turns within one run, and each figure is the best of its turns, since a
 * busy machine only ever adds time. */
#include "../engine/plain-duel.h"
#include "balance/fray-simulate.h"
#include "files/fray-file.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"

#include <sys/resource.h>

#define TURNS 9
#define TURN_MICROSECONDS 100000
#define UNUSED_ROWS 10000

static double
time_plain_duel (void)
{
  const guint duels = 100000;
  gint64 start = g_get_monotonic_time ();
  int rounds = 0;

  for (guint i = 0; i < duels; i++)
    plain_duel (plain_even_match, i, &rounds);
  return (double) (g_get_monotonic_time () - start) / duels;
}

/* Microseconds a battle, for all that `simulate` does; 0 if a side may not enter. */
static double
time_battles (FrayRules *rules, FraySimulation simulation, double *actions)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (FrayValue) result = fray_simulate (rules, &simulation, NULL, NULL);

  if (actions)
    *actions = fray_value_get_number (result, "actions", 0) / (double) simulation.battles;
  return result ? (double) (g_get_monotonic_time () - start) / (double) simulation.battles : 0;
}

static void
measure (const char *sample, FrayRules *rules, const char *encounter)
{
  FraySimulation simulation = { encounter, 200, 1, 1 };
  double unit = G_MAXDOUBLE, cost = time_battles (rules, simulation, NULL), actions = 0;

  if (cost == 0)
    return;
  for (guint turn = 0; turn < TURNS; turn++) {
    simulation.battles = (guint64) (TURN_MICROSECONDS / cost) + 1;
    double plain = time_plain_duel (), engine = time_battles (rules, simulation, &actions);
    unit = MIN (unit, plain);
    cost = turn == 0 ? engine : MIN (cost, engine);
  }
  g_print ("%-9s %-20s %9.2f %8.3f %9.1f %9.2f\n", sample, encounter, cost, unit, cost / unit,
           cost / unit / MAX (actions, 1));
}

/* How many times as long a duel takes in @a as in @b. */
static double
ratio (FrayRules *a, guint a_jobs, FrayRules *b, guint b_jobs)
{
  double best[] = { G_MAXDOUBLE, G_MAXDOUBLE };

  for (guint turn = 0; turn < 2 * TURNS; turn++) {
    double cost = time_battles (
      turn % 2 ? b : a, (FraySimulation){ "even_match", 100000, 1, turn % 2 ? b_jobs : a_jobs }, NULL);
    best[turn % 2] = MIN (best[turn % 2], cost);
  }
  return best[0] / best[1];
}

static double
peak_megabytes_after (FrayRules *rules, guint64 battles)
{
  struct rusage usage;
  time_battles (rules, (FraySimulation){ "even_match", battles, 1, 2 }, NULL);
  getrusage (RUSAGE_SELF, &usage);
  return (double) usage.ru_maxrss / 1024;
}

/* As the Design page does it: the edit, the check, and three ever larger runs on one thread. */
static double
milliseconds_from_an_edit (FrayValue *pack)
{
  double best = G_MAXDOUBLE;

  for (guint turn = 0; turn < TURNS; turn++) {
    gint64 start = g_get_monotonic_time ();
    g_autoptr (FrayValue) edited = fray_path_assign (pack, "fighters.nightwing.stats.hp=160", NULL);
    g_autoptr (FrayRules) rules = fray_rules_new (edited);
    for (guint64 battles = 100; battles <= 10000; battles *= 10)
      time_battles (rules, (FraySimulation){ "even_match", battles, 1, 1, .brief = TRUE }, NULL);
    double taken = (double) (g_get_monotonic_time () - start) / 1000;
    best = MIN (best, taken);
  }
  return best;
}

static void
add_unused_rows (FrayValue *pack, const char *table)
{
  FrayValue *rows = fray_value_copy (fray_value_get (pack, table)),
            *model = fray_value_at (rows, fray_value_length (rows) - 2);

  for (guint i = 0; i < UNUSED_ROWS; i++) {
    g_autofree char *id = g_strdup_printf ("unused_%s_%u", table, i);
    fray_value_put (fray_value_append (rows, fray_value_copy (model)), "id", fray_value_new_string (id));
  }
  fray_value_put (pack, table, rows);
}

static void
measure_growth (void)
{
  g_autoptr (FrayValue) pack = fray_samples_load ("duel");
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  double few = peak_megabytes_after (rules, 10000), many = peak_megabytes_after (rules, 1000000);

  g_print ("Peak memory after 1,000,000 duels over that after 10,000: %.2f (%.1f MB)\n", many / few, many);
  g_print ("Two threads over one: %.2f\n", ratio (rules, 1, rules, 2));
  g_print ("From an edit to a win rate over 10,000 duels: %.0f ms\n", milliseconds_from_an_edit (pack));

  g_autoptr (FrayValue) large = fray_value_copy (pack);
  add_unused_rows (large, "fighters");
  add_unused_rows (large, "skills");
  g_autoptr (FrayRules) large_rules = fray_rules_new (large);
  g_print ("A duel with %d more fighters and skills in the pack, over one without: %.2f\n\n", UNUSED_ROWS,
           ratio (large_rules, 1, rules, 1));
}

/* With arguments, only the encounters that they name. */
int
main (int argc, char **argv)
{
  g_auto (GStrv) samples = fray_samples_list ();

  if (argc < 2)
    measure_growth ();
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
