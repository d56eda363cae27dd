/* Two versions of a pack on paired seeds. Only battles that end differently tell them apart, so a small
 * change shows with far fewer battles than two separate runs would need. */
#include "balance/fray-batch.h"
#include "balance/fray-edit-list.h"
#include "balance/fray-lab.h"
#include "balance/fray-paired-run.h"
#include "balance/fray-reads.h"
#include "base/fray-error.h"
#include "schema/fray-campaign-stages.h"
#include "syntax/fray-upgrade.h"

#include <glib/gi18n.h>
#include <math.h>

/* The interval is Agresti and Min's (2005): Wald's, with half a battle added to each of the four outcomes. */
double
fray_paired_bound (double z, double gained, double lost, double battles)
{
  double n = battles + 2, centre = (gained - lost) / n;
  double bound = centre + z * sqrt (gained + lost + 1 - (gained - lost) * centre) / n;

  return CLAMP (bound, -1, 1);
}

void
fray_difference_add (FrayValue *map, FrayTotals *const totals[2], guint side)
{
  const FrayContender *before = FRAY_CONTENDER (totals[0], side), *after = FRAY_CONTENDER (totals[1], side);
  double battles = totals[0]->battles, lost = before->only_wins, gained = after->only_wins;

  fray_value_add_number (map, "difference", (gained - lost) / battles);
  fray_interval_add (map, fray_paired_bound (-FRAY_Z95, gained, lost, battles),
                     fray_paired_bound (FRAY_Z95, gained, lost, battles));
  fray_value_add_number (map, "gained", gained);
  fray_value_add_number (map, "lost", lost);
}

void
fray_paired_run_clear (FrayPairedRun *pair)
{
  g_clear_pointer (&pair->totals[0], fray_totals_free);
  g_clear_pointer (&pair->totals[1], fray_totals_free);
}

/* A win rate's interval needs no blocks, but a comparison that is being watched is shown after each. */
static guint
count_blocks (const FrayPairedRun *pair)
{
  const FrayProgress *progress = pair->simulation->progress;
  gboolean is_shown =
    progress && progress->is_watched && g_str_equal (fray_value_get_string (pair->plan, "report"), "compare");

  if (!is_shown && !fray_value_get (pair->plan, "statistic"))
    return 1;
  return MIN (pair->simulation->battles, FRAY_BLOCKS);
}

gboolean
fray_paired_run_is_done (const FrayPairedRun *pair)
{
  return pair->blocks_done == count_blocks (pair);
}

gboolean
fray_paired_run_advance (FrayPairedRun *pair, GCancellable *cancellable, GError **error)
{
  g_autofree char *statistic = fray_plan_get_statistic (pair->plan);
  FraySimulation block = *pair->simulation;
  FrayTotals *totals[2];

  block.brief = !fray_statistic_needs_detail (statistic);
  block.shard = pair->blocks_done + 1;
  block.shards = count_blocks (pair);
  if (!fray_batch_run_pair (pair->rules, &block, totals, cancellable, error))
    return FALSE;
  pair->differences[pair->blocks_done++] =
    fray_statistic_read_totals (totals[1], statistic, block.battles).value -
    fray_statistic_read_totals (totals[0], statistic, block.battles).value;
  for (guint v = 0; v < 2; v++) {
    if (!pair->totals[v]) {
      pair->totals[v] = totals[v];
      continue;
    }
    fray_totals_add (pair->totals[v], totals[v]);
    fray_totals_free (totals[v]);
  }
  return TRUE;
}

void
fray_paired_run_describe (const FrayPairedRun *pair, FrayValue *map)
{
  const char *statistic = fray_value_get_string (pair->plan, "statistic");
  guint64 battles = pair->simulation->battles;

  if (!statistic) {
    fray_difference_add (map, pair->totals, fray_plan_find_side (pair->plan, pair->totals[0]));
    return;
  }
  FrayEstimate before = fray_statistic_read_totals (pair->totals[0], statistic, battles);
  FrayEstimate after = fray_statistic_read_totals (pair->totals[1], statistic, battles);
  double difference = after.value - before.value;
  double margin = FRAY_Z95 * fray_blocks_get_error (pair->differences, pair->blocks_done);

  fray_value_add_number (map, "before", before.value);
  fray_value_add_number (map, "after", after.value);
  fray_value_add_number (map, "difference", difference);
  if (isfinite (margin))
    fray_interval_add (map, difference - margin, difference + margin);
  fray_value_add (map, "share", fray_value_new_bool (after.is_share));
}

static FrayValue *
describe_comparison (const FrayPairedRun *pair)
{
  FrayTotals *const *totals = pair->totals;
  FrayValue *result = fray_value_copy (pair->plan);
  FrayValue *sides = fray_value_add (result, "sides", fray_value_new_map ());

  for (guint i = 0; i < totals[0]->contenders->len; i++)
    fray_difference_add (fray_value_add (sides, FRAY_CONTENDER (totals[0], i)->id, fray_value_new_map ()),
                         totals, i);
  if (fray_value_get (result, "statistic"))
    fray_paired_run_describe (pair, fray_value_add (result, "change", fray_value_new_map ()));
  for (guint v = 0; v < 2; v++)
    fray_totals_summarize (totals[v], fray_value_add (result, v ? "after" : "before", fray_value_new_map ()));
  return result;
}

FrayValue *
fray_compare_packs (FrayRules *before, FrayRules *after, const FraySimulation *simulation,
                    GCancellable *cancellable, GError **error)
{
  FrayValue *packs[] = { fray_rules_get_pack (before), fray_rules_get_pack (after) };
  FrayValue *battle = fray_pack_value_find_battle (packs[1], simulation->encounter);

  if (battle && !fray_pack_value_find_battle (packs[0], simulation->encounter)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN,
                 _ ("the earlier version has no “%s”; compare a fight that both versions have"),
                 fray_value_name (battle));
    return NULL;
  }

  g_autoptr (FrayValue) plan = fray_plan_new ("compare", before, simulation, error);
  g_auto (FrayPairedRun) pair = { plan, { before, after }, simulation };
  if (!plan)
    return NULL;
  /* Or it would count as 0 there. */
  if (fray_value_get (plan, "statistic")) {
    gboolean is_share = FALSE;
    g_autofree char *found = fray_statistic_resolve (
      after, simulation, NULL, fray_value_get_string (plan, "statistic"), &is_share, error);
    if (!found) {
      g_prefix_error (error, "%s", _ ("after the change, "));
      return NULL;
    }
  }
  /* Two versions of the format may spell one value in two ways, such as "5" and 5. */
  if (fray_reads_are_equal (before, after, simulation->encounter) ||
      fray_packs_mean_the_same (packs[0], packs[1]))
    fray_value_add (plan, "unread", fray_value_new_bool (TRUE));
  fray_value_add (plan, "edits", fray_edit_list_new (packs[0], packs[1]));
  fray_batch_expect (simulation, 2);
  while (!fray_paired_run_is_done (&pair)) {
    if (!fray_paired_run_advance (&pair, cancellable, error))
      return NULL;
    if (fray_progress_wants_partial (simulation->progress))
      fray_progress_give_partial (simulation->progress, describe_comparison (&pair));
  }
  return describe_comparison (&pair);
}
