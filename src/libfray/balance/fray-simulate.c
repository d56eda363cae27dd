/* One encounter as it stands, for a number of battles or to a target error. */
#include "balance/fray-batch.h"

#include <math.h>
#include <stdatomic.h>

#define FIRST_STAGE 1000
#define FIRST_SHOWN 50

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

/* Plays on until *@totals, which may be NULL, has @battles. A run that is watched is played in ever longer
 * stretches, and shown after each; its totals come to the same. */
static gboolean
play_until (FrayRules *rules, const FraySimulation *simulation, FrayValue *plan, guint64 battles,
            FrayTotals **totals, GCancellable *cancellable, GError **error)
{
  gboolean is_watched = simulation->progress && simulation->progress->is_watched;

  for (guint64 done = *totals ? (*totals)->battles : 0; done < battles; done = (*totals)->battles) {
    guint64 end = is_watched ? MIN (MAX (2 * done, FIRST_SHOWN), battles) : battles;
    g_autoptr (FrayTotals) more = fray_batch_run (rules, simulation, done, end, cancellable, error);
    if (!more)
      return FALSE;
    if (*totals)
      fray_totals_add (*totals, more);
    else
      *totals = g_steal_pointer (&more);
    if (!is_watched)
      continue;
    g_autoptr (GPtrArray) cells = g_ptr_array_new ();
    g_ptr_array_add (cells, *totals);
    fray_progress_give_partial (simulation->progress, fray_plan_report (plan, cells, simulation->brief));
  }
  return TRUE;
}

/* Each stage's size follows from the totals before it, and so not from the threads. */
static FrayTotals *
run_to_target (FrayRules *rules, const FraySimulation *simulation, FrayValue *plan, GCancellable *cancellable,
               GError **error)
{
  gboolean has_target = simulation->target_error > 0;
  g_autoptr (FrayTotals) totals = NULL;

  if (!play_until (rules, simulation, plan,
                   has_target ? MIN (FIRST_STAGE, simulation->battles) : simulation->battles, &totals,
                   cancellable, error))
    return NULL;
  while (totals->battles < simulation->battles && widest_error (totals) > simulation->target_error) {
    double ratio = widest_error (totals) / simulation->target_error, done = (double) totals->battles;
    double needed = MIN (ceil (done * ratio * ratio) + 100, (double) simulation->battles);
    if (simulation->progress)
      simulation->progress->total = (guint64) needed;
    /* An early estimate is rough, so it is made again before going far. */
    if (!play_until (rules, simulation, plan, (guint64) MIN (needed, done * 8), &totals, cancellable, error))
      return NULL;
  }
  return g_steal_pointer (&totals);
}

FrayValue *
fray_simulate (FrayRules *rules, const FraySimulation *simulation, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayValue) plan = fray_plan_new ("simulate", rules, simulation, error);
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_totals_free);

  if (!plan)
    return NULL;
  fray_batch_expect (simulation, 1);
  FrayTotals *totals = simulation->shards > 0 ? fray_batch_run_shard (rules, simulation, cancellable, error)
                                              : run_to_target (rules, simulation, plan, cancellable, error);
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
