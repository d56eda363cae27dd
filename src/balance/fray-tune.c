/* Finds the value that gives a win rate. A coarse scan looks for a crossing, since the rate need not move one
 * way; bisection narrows it; and battles that the search never saw confirm it. */
#include "balance/fray-batch.h"
#include "balance/fray-lab.h"
#include "model/fray-path.h"

#include <math.h>

#define SCAN_PARTS 6
#define FINEST_PARTS 1000
#define CONFIRMING_BATCHES 2

typedef struct {
  FrayRules *rules;
  FraySimulation simulation;
  FrayRange *range;
  FrayValue *result, *trials;
  double target;
  GCancellable *cancellable;
} Search;

typedef struct {
  double position;
  double excess; /* The win rate, less the target. */
} Trial;

static FrayValue *
measure (Search *search, double position, guint64 from, guint64 to, GError **error)
{
  double value = fray_range_at (search->range, position), low, high;
  g_autoptr (FrayRules) rules = fray_variant_with_number (search->rules, search->range->path, value, error);
  g_autoptr (FrayTotals) totals =
    rules ? fray_batch_run (rules, &search->simulation, from, to, search->cancellable, error) : NULL;

  if (!totals) {
    fray_variant_blame (error, search->range->path, value);
    return NULL;
  }
  guint64 wins = FRAY_CONTENDER (totals, fray_plan_find_side (search->result, totals))->wins;
  FrayValue *entry = fray_value_new_map ();
  fray_value_add_number (entry, "value", value);
  fray_value_add_number (entry, "battles", totals->battles);
  fray_value_add_number (entry, "win_rate", (double) wins / (double) totals->battles);
  fray_wilson_interval (wins, totals->battles, &low, &high);
  fray_interval_add (entry, low, high);
  return entry;
}

/* Fills in the excess of @trial, and lists it in order of value. */
static gboolean
try_position (Search *search, Trial *trial, GError **error)
{
  FrayValue *entry = measure (search, trial->position, 0, search->simulation.battles, error);
  guint place = 0;

  if (!entry)
    return FALSE;
  while (fray_value_get_number (fray_value_at (search->trials, place), "value", INFINITY) <
         fray_value_get_number (entry, "value", 0))
    place++;
  fray_value_insert_at (search->trials, place, NULL, entry);
  trial->excess = fray_value_get_number (entry, "win_rate", 0) - search->target;
  return TRUE;
}

/* Of several crossings it takes the one nearest to what the pack has, as the smallest edit. */
static gboolean
find_best (Search *search, Trial *best, gboolean *crossed, GError **error)
{
  const FrayRange *range = search->range;
  double last = fray_range_last (range), nearest = INFINITY;
  double present =
    (fray_value_get_number (search->result, "present", range->from) - range->from) / range->step;
  guint parts = (guint) MIN (last, SCAN_PARTS);
  Trial before = { 0 }, low = { 0 }, high = { 0 };

  fray_batch_expect (&search->simulation,
                     parts + 1 + (guint) ceil (log2 (last / parts)) + CONFIRMING_BATCHES);
  for (guint i = 0; i <= parts; i++) {
    Trial trial = { round (last * i / parts) };
    if (!try_position (search, &trial, error))
      return FALSE;
    if (i == 0 || fabs (trial.excess) < fabs (best->excess))
      *best = trial;
    double distance = fabs ((before.position + trial.position) / 2 - present);
    if (i > 0 && (before.excess < 0) != (trial.excess < 0) && (!*crossed || distance < nearest)) {
      *crossed = TRUE;
      nearest = distance;
      low = before;
      high = trial;
    }
    before = trial;
  }
  while (*crossed) {
    Trial middle = { floor ((low.position + high.position) / 2) };
    *best = fabs (low.excess) <= fabs (high.excess) ? low : high;
    if (middle.position <= low.position || middle.position >= high.position)
      break;
    if (!try_position (search, &middle, error))
      return FALSE;
    *((middle.excess < 0) == (low.excess < 0) ? &low : &high) = middle;
  }
  return TRUE;
}

FrayValue *
fray_tune (FrayRules *rules, const FraySimulation *simulation, const char *text, double target,
           double tolerance, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayValue) result = fray_plan_new ("tune", rules, simulation, error);
  g_autoptr (FrayValue) trials = fray_value_new_list ();
  g_auto (FrayRange) range = { 0 };
  Search search = { rules, *simulation, &range, result, trials, target, cancellable };
  gboolean crossed = FALSE;
  Trial best = { 0 };
  double present;

  if (!result || !fray_range_parse (&range, fray_rules_get_pack (rules), text, error))
    return NULL;
  search.simulation.brief = TRUE;
  fray_range_choose_step (&range, FINEST_PARTS);
  fray_value_add_string (result, "path", range.path);
  fray_value_add_number (result, "from", range.from);
  fray_value_add_number (result, "to", range.to);
  fray_value_add_number (result, "step", range.step);
  fray_value_add_number (result, "target", target);
  fray_value_add_number (result, "tolerance", tolerance);
  if (fray_value_to_number (fray_path_get (fray_rules_get_pack (rules), range.path), &present))
    fray_value_add_number (result, "present", present);
  if (!find_best (&search, &best, &crossed, error))
    return NULL;

  fray_batch_expect (simulation, CONFIRMING_BATCHES);
  FrayValue *check = measure (&search, best.position, simulation->battles,
                              simulation->battles * (1 + CONFIRMING_BATCHES), error);
  if (!check)
    return NULL;
  gboolean reached =
    fray_interval_get (check, 0) <= target + tolerance && fray_interval_get (check, 1) >= target - tolerance;
  fray_value_add_string (result, "outcome", reached ? "reached" : crossed ? "unconfirmed" : "out_of_range");
  fray_value_add_number (result, "value", fray_range_at (&range, best.position));
  fray_value_add (result, "confirmation", check);
  fray_value_add (result, "trials", g_steal_pointer (&trials));
  return g_steal_pointer (&result);
}
