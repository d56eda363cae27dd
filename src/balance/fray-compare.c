/* Two versions of a pack on paired seeds. Only battles that end differently tell them apart, so a small
 * change shows with far fewer battles than two separate runs would need. */
#include "balance/fray-batch.h"
#include "balance/fray-lab.h"

#include <glib/gi18n.h>
#include <math.h>

/* The interval is Agresti and Min's (2005): Wald's, with half a battle added to each of the four outcomes. */
static void
add_difference (FrayValue *map, FrayTotals *const totals[2], guint side)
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
  FrayValue *sides = fray_value_add (result, "sides", fray_value_new_map ());
  for (guint i = 0; i < totals[0]->contenders->len; i++)
    add_difference (fray_value_add (sides, FRAY_CONTENDER (totals[0], i)->id, fray_value_new_map ()), totals,
                    i);
  for (guint v = 0; v < 2; v++) {
    fray_totals_summarize (totals[v], fray_value_add (result, v ? "after" : "before", fray_value_new_map ()));
    fray_totals_free (totals[v]);
  }
  return g_steal_pointer (&result);
}

static FrayValue *
weigh_stat (FrayRules *rules, FrayValue *plan, FrayValue *knob, double share,
            const FraySimulation *simulation, GCancellable *cancellable, GError **error)
{
  const char *path = fray_value_get_string (knob, "id");
  FrayValue *stat =
    fray_value_find (fray_value_get (fray_rules_get_pack (rules), "stats"), strrchr (path, '.') + 1);
  double value = fray_value_get_number (knob, "value", 0), step = fabs (value) * share;
  FrayTotals *totals[2];

  if (value == floor (value))
    step = MAX (round (step), 1);
  double low =
    MAX (fray_tidy_number (value - step), MIN (fray_value_get_number (stat, "min", -INFINITY), value));
  double high =
    MIN (fray_tidy_number (value + step), MAX (fray_value_get_number (stat, "max", INFINITY), value));
  g_autoptr (FrayRules) lowered = fray_variant_with_number (rules, path, low, error);
  g_autoptr (FrayRules) raised = lowered ? fray_variant_with_number (rules, path, high, error) : NULL;
  if (!raised ||
      !fray_batch_run_pair ((FrayRules *[]){ lowered, raised }, simulation, totals, cancellable, error)) {
    char digits[2][G_ASCII_DTOSTR_BUF_SIZE];
    g_prefix_error (error, _ ("with %s changed from %s to %s: "), path, fray_number_format (low, digits[0]),
                    fray_number_format (high, digits[1]));
    return NULL;
  }
  FrayValue *entry = fray_value_new_map ();
  fray_value_add_string (entry, "path", path);
  fray_value_add_number (entry, "value", value);
  fray_value_add_number (entry, "from", low);
  fray_value_add_number (entry, "to", high);
  add_difference (entry, totals, fray_plan_find_side (plan, totals[0]));
  fray_totals_free (totals[0]);
  fray_totals_free (totals[1]);
  return entry;
}

static double
weight_of (FrayValue *entry)
{
  return fabs (fray_value_get_number (entry, "difference", 0));
}

FrayValue *
fray_rank_stats (FrayRules *rules, const FraySimulation *asked, double share, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (FrayValue) result = fray_plan_new ("stats", rules, asked, error);
  g_autoptr (FrayValue) knobs = fray_knobs_list (fray_rules_get_pack (rules), asked->encounter, TRUE);
  FraySimulation simulation = *asked;

  if (!result)
    return NULL;
  simulation.brief = TRUE;
  fray_value_add_number (result, "step", share);
  FrayValue *stats = fray_value_add (result, "stats", fray_value_new_list ());
  FRAY_VALUE_EACH (knob, knobs) {
    /* A share of nothing is no change. */
    if (fray_value_get_number (knob, "value", 0) == 0)
      continue;
    fray_batch_expect (&simulation, 2 * (guint64) (fray_value_length (knobs) - knob_index));
    FrayValue *entry = weigh_stat (rules, result, knob, share, &simulation, cancellable, error);
    if (!entry)
      return NULL;
    guint place = 0;
    while (place < fray_value_length (stats) && weight_of (fray_value_at (stats, place)) >= weight_of (entry))
      place++;
    fray_value_insert_at (stats, place, NULL, entry);
  }
  return g_steal_pointer (&result);
}
