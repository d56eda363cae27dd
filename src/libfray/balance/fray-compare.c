/* Two versions of a pack on paired seeds. Only battles that end differently tell them apart, so a small
 * change shows with far fewer battles than two separate runs would need. */
#include "balance/fray-batch.h"
#include "balance/fray-lab.h"
#include "balance/fray-reads.h"
#include "syntax/fray-upgrade.h"

#include <math.h>

/* The interval is Agresti and Min's (2005): Wald's, with half a battle added to each of the four outcomes. */
void
fray_difference_add (FrayValue *map, FrayTotals *const totals[2], guint side)
{
  const FrayContender *before = FRAY_CONTENDER (totals[0], side), *after = FRAY_CONTENDER (totals[1], side);
  double battles = totals[0]->battles, lost = before->only_wins, gained = after->only_wins, n = battles + 2;
  double centre = (gained - lost) / n,
         margin = FRAY_Z95 * sqrt (gained + lost + 1 - (gained - lost) * centre) / n;

  fray_value_add_number (map, "difference", (gained - lost) / battles);
  fray_interval_add (map, MAX (centre - margin, -1), MIN (centre + margin, 1));
  fray_value_add_number (map, "gained", gained);
  fray_value_add_number (map, "lost", lost);
}

FrayValue *
fray_compare_packs (FrayRules *before, FrayRules *after, const FraySimulation *asked,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayValue) result = fray_plan_new ("compare", before, asked, error);
  FraySimulation simulation = *asked;
  FrayTotals *totals[2];

  simulation.brief = TRUE;
  fray_batch_expect (&simulation, 2);
  if (!result ||
      !fray_batch_run_pair ((FrayRules *[]){ before, after }, &simulation, totals, cancellable, error))
    return NULL;
  /* Two versions of the format may spell one value in two ways, such as "5" and 5. */
  if (fray_reads_are_equal (before, after, simulation.encounter) ||
      fray_packs_mean_the_same (fray_rules_get_pack (before), fray_rules_get_pack (after)))
    fray_value_add (result, "unread", fray_value_new_bool (TRUE));
  FrayValue *sides = fray_value_add (result, "sides", fray_value_new_map ());
  for (guint i = 0; i < totals[0]->contenders->len; i++)
    fray_difference_add (fray_value_add (sides, FRAY_CONTENDER (totals[0], i)->id, fray_value_new_map ()),
                         totals, i);
  for (guint v = 0; v < 2; v++) {
    fray_totals_summarize (totals[v], fray_value_add (result, v ? "after" : "before", fray_value_new_map ()));
    fray_totals_free (totals[v]);
  }
  return g_steal_pointer (&result);
}
