/* One encounter as it stands, for a number of battles or to a target error. */
#include "balance/fray-batch.h"

#include <math.h>
#include <stdatomic.h>

#define FIRST_STAGE 1000

static double
widest_error (const FrayTotals *totals)
{
  double widest = 0, low, high;

  for (guint i = 0; i < totals->contenders->len; i++) {
    fray_wilson_interval (FRAY_CONTENDER (totals, i)->wins, totals->battles, &low, &high);
    widest = MAX (widest, (high - low) / 2);
  }
  return widest;
}

/* Each stage's size follows from the totals before it, and so not from the threads. */
static FrayTotals *
run_to_target (FrayRules *rules, const FraySimulation *simulation, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayTotals) totals =
    fray_batch_run (rules, simulation, 0, MIN (FIRST_STAGE, simulation->battles), cancellable, error);

  while (totals && totals->battles < simulation->battles &&
         widest_error (totals) > simulation->target_error) {
    double ratio = widest_error (totals) / simulation->target_error, done = (double) totals->battles;
    double needed = MIN (ceil (done * ratio * ratio) + 100, (double) simulation->battles);
    if (simulation->progress)
      simulation->progress->total = (guint64) needed;
    /* An early estimate is rough, so it is made again before going far. */
    g_autoptr (FrayTotals) more = fray_batch_run (rules, simulation, totals->battles,
                                                  (guint64) MIN (needed, done * 8), cancellable, error);
    if (!more)
      return NULL;
    fray_totals_add (totals, more);
  }
  return g_steal_pointer (&totals);
}

FrayValue *
fray_simulate (FrayRules *rules, const FraySimulation *simulation, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayValue) plan = fray_plan_new ("simulate", rules, simulation, error);
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_totals_free);

  fray_batch_expect (simulation, 1);
  FrayTotals *totals = (simulation->target_error > 0 ? run_to_target : fray_batch_run_shard) (
    rules, simulation, cancellable, error);
  if (!totals)
    return NULL;
  g_ptr_array_add (cells, totals);
  if (simulation->target_error > 0) {
    fray_value_add_number (plan, "target_error", simulation->target_error);
    fray_value_add (plan, "target_error_met",
                    fray_value_new_bool (widest_error (totals) <= simulation->target_error));
  }
  return fray_plan_finish (plan, cells, rules, simulation);
}

gboolean
fray_progress_wants_partial (FrayProgress *progress)
{
  return progress && progress->is_watched && !progress->partial;
}

void
fray_progress_give_partial (FrayProgress *progress, FrayValue *result)
{
  fray_value_put (result, "partial", fray_value_new_bool (TRUE));
  fray_value_unref (atomic_exchange (&progress->partial, result));
}

FrayValue *
fray_progress_take_partial (FrayProgress *progress)
{
  return atomic_exchange (&progress->partial, NULL);
}
