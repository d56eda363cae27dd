/* Threads take battles in blocks, and keep whole-number totals, so that no result depends on who ran what. */
#include "balance/fray-simulate.h"

#include "engine/fray-battle.h"

#include <glib/gi18n.h>
#include <math.h>

#define BLOCK 256
#define MOST_CONTENDERS 64

typedef struct {
  guint64 draws, rounds, actions, wins[MOST_CONTENDERS];
} Totals;

typedef struct {
  const FraySimulation *simulation;
  const FrayProgram *program;
  GCancellable *cancellable;
  GMutex lock;
  guint64 next;
  guint64 failed; /* The first battle that failed, or the number of battles. */
  Totals totals;
} Batch;

static gboolean
take_block (Batch *batch, guint64 *from, guint64 *to)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&batch->lock);
  *from = batch->next;
  *to = batch->next = MIN (*from + BLOCK, MAX (batch->failed, *from));
  return *from < *to && !g_cancellable_is_cancelled (batch->cancellable);
}

static gpointer
work (gpointer data)
{
  Batch *batch = data;
  g_autoptr (FrayBattle) battle = fray_battle_new (batch->program, 0);
  Totals totals = { 0 };

  fray_battle_set_cancellable (battle, batch->cancellable);
  for (guint64 index = 0, end = 0; index < end || take_block (batch, &index, &end); index++) {
    fray_battle_reset (battle, fray_batch_seed (batch->simulation->seed, index));
    if (fray_battle_play (battle) == FRAY_BATTLE_FAILED) {
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&batch->lock);
      batch->failed = MIN (batch->failed, index);
      return NULL;
    }
    guint64 winners = fray_battle_get_winners (battle);
    totals.draws += winners == 0;
    totals.rounds += fray_battle_get_round (battle);
    totals.actions += fray_battle_get_actions (battle);
    for (guint i = 0; winners; i++, winners >>= 1)
      totals.wins[i] += winners & 1;
  }

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&batch->lock);
  batch->totals.draws += totals.draws;
  batch->totals.rounds += totals.rounds;
  batch->totals.actions += totals.actions;
  for (guint i = 0; i < MOST_CONTENDERS; i++)
    batch->totals.wins[i] += totals.wins[i];
  return NULL;
}

void
fray_wilson_interval (guint64 successes, guint64 trials, double *low, double *high)
{
  const double z = 1.959963984540054, n = (double) trials, p = (double) successes / n;
  double centre = p + z * z / (2 * n), margin = z * sqrt (p * (1 - p) / n + z * z / (4 * n * n)),
         scale = 1 + z * z / n;

  *low = successes == 0 ? 0 : (centre - margin) / scale;
  *high = successes == trials ? 1 : (centre + margin) / scale;
}

static FrayValue *
report (const Batch *batch)
{
  const FraySimulation *simulation = batch->simulation;
  g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, simulation->seed);
  FrayValue *result = fray_value_new_map ();
  double battles = (double) simulation->battles, bounds[2];

  fray_value_add_string (result, "encounter", simulation->encounter);
  fray_value_add_string (result, "seed", seed);
  fray_value_add_number (result, "battles", battles);
  fray_value_add_number (result, "draws", (double) batch->totals.draws);
  FrayValue *sides = fray_value_add (result, "sides", fray_value_new_map ());
  for (guint i = 0; fray_program_get_contender (batch->program, i); i++) {
    FrayValue *side =
      fray_value_add (sides, fray_program_get_contender (batch->program, i), fray_value_new_map ());
    fray_value_add_number (side, "wins", (double) batch->totals.wins[i]);
    fray_value_add_number (side, "win_rate", (double) batch->totals.wins[i] / battles);
    fray_wilson_interval (batch->totals.wins[i], simulation->battles, &bounds[0], &bounds[1]);
    FrayValue *interval = fray_value_add (side, "interval", fray_value_new_list ());
    for (guint k = 0; k < 2; k++)
      fray_value_append (interval, fray_value_new_number (bounds[k]));
  }
  fray_value_add_number (fray_value_add (result, "rounds", fray_value_new_map ()), "mean",
                         (double) batch->totals.rounds / battles);
  fray_value_add_number (result, "actions", (double) batch->totals.actions);
  return result;
}

/* The fast program has inlined the rules that a message should name, so the battle is run once more. */
static void
explain_failure (FrayRules *rules, const FraySimulation *simulation, guint64 index, GError **error)
{
  g_autoptr (FrayProgram) program =
    fray_program_new (rules, simulation->encounter, FRAY_PROGRAM_OBSERVED, error);
  if (!program)
    return;
  g_autoptr (FrayBattle) battle = fray_battle_new (program, fray_batch_seed (simulation->seed, index));
  g_autofree char *number = g_strdup_printf ("%" G_GUINT64_FORMAT, index + 1);

  fray_battle_play (battle);
  g_propagate_prefixed_error (error, fray_battle_get_failure (battle, NULL),
                              _("battle %s failed: "), number);
}

FrayValue *
fray_simulate (FrayRules *rules, const FraySimulation *simulation, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayProgram) program = fray_program_new (rules, simulation->encounter, FRAY_PROGRAM_FAST, error);
  if (!program)
    return NULL;

  Batch batch = { simulation, program, cancellable, .failed = simulation->battles };
  guint64 jobs = simulation->jobs > 0 ? simulation->jobs : g_get_num_processors ();
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();

  g_mutex_init (&batch.lock);
  for (guint i = 1; i < MIN (jobs, simulation->battles / BLOCK + 1); i++)
    g_ptr_array_add (threads, g_thread_new ("battles", work, &batch));
  work (&batch);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join (threads->pdata[i]);
  g_mutex_clear (&batch.lock);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (batch.failed == simulation->battles)
    return report (&batch);
  explain_failure (rules, simulation, batch.failed, error);
  return NULL;
}
