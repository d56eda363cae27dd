/* Finds the value that gives a win rate. A coarse scan looks for a crossing, since the rate need not move one
 * way; bisection narrows it; and battles that the search never saw confirm it. A value is reached only if all
 * of its interval lies within the tolerance, so too few battles can never pass for success. */
#include "balance/fray-batch.h"
#include "balance/fray-lab.h"
#include "balance/fray-reads.h"
#include "base/fray-error.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"

#include <glib/gi18n.h>
#include <math.h>

#define SCAN_PARTS 6
#define FINEST_PARTS 1000
/* A confirmation takes from the first to the second of these times a trial's battles, doubling until it can
 * tell. */
#define FEWEST_CONFIRMING 2
#define MOST_CONFIRMING 16
/* How many times as many battles the second search takes, when luck may have misled the first. */
#define CLOSER_LOOK 8
/* A confirmation is judged up to eight times in all, each a chance to pass by luck, so it is judged by a 99%
 * interval. */
#define Z99 2.5758293035489004

typedef struct {
  double position;
  guint64 battles, wins;
} Trial;

typedef enum { VERDICT_WITHIN, VERDICT_OUTSIDE, VERDICT_UNSURE } Verdict;

typedef struct {
  FrayRules *rules;
  FraySimulation simulation;
  FrayRange *range;
  FrayValue *result;
  double target, tolerance;
  GCancellable *cancellable;

  GArray *trials;     /* Of Trial, in order of position. */
  guint64 first_seed; /* The index of the first battle of the present search's trials. */
  guint64 fresh_seed; /* And of the first that nothing has run yet. */
  gboolean crossed;   /* Then the win rate passes the target between these two. */
  Trial low, high;
} Search;

static double
excess (const Search *search, const Trial *trial)
{
  return (double) trial->wins / (double) trial->battles - search->target;
}

static gboolean
falls_short (const Search *search, const Trial *trial)
{
  return excess (search, trial) < 0;
}

/* Whether the true win rate is within @tolerance of the target. */
static Verdict
judge (const Search *search, const Trial *trial, double tolerance)
{
  double low, high;

  fray_wilson_interval_at (Z99, trial->wins, trial->battles, &low, &high);
  if (low >= search->target - tolerance && high <= search->target + tolerance)
    return VERDICT_WITHIN;
  if (low > search->target + tolerance || high < search->target - tolerance)
    return VERDICT_OUTSIDE;
  return VERDICT_UNSURE;
}

/* Adds to @trial the @count battles from index @from on. */
static gboolean
measure (Search *search, Trial *trial, guint64 from, guint64 count, GError **error)
{
  double value = fray_range_at (search->range, trial->position);
  g_autoptr (FrayRules) rules = fray_variant_with_number (search->rules, search->range->path, value, error);
  g_autoptr (FrayTotals) totals =
    rules ? fray_batch_run (rules, &search->simulation, from, from + count, search->cancellable, error)
          : NULL;

  if (!totals) {
    fray_variant_blame (error, search->range->path, value);
    return FALSE;
  }
  trial->battles += count;
  trial->wins += FRAY_CONTENDER (totals, fray_plan_find_side (search->result, totals))->wins;
  search->fresh_seed = MAX (search->fresh_seed, from + count);
  return TRUE;
}

/* Measures @trial and lists it, in place of any earlier one at its position. */
static gboolean
try_position (Search *search, Trial *trial, GError **error)
{
  GArray *trials = search->trials;
  guint place = 0;

  if (!measure (search, trial, search->first_seed, search->simulation.battles, error))
    return FALSE;
  while (place < trials->len && g_array_index (trials, Trial, place).position < trial->position)
    place++;
  if (place < trials->len && g_array_index (trials, Trial, place).position == trial->position)
    g_array_remove_index (trials, place);
  g_array_insert_vals (trials, place, trial, 1);
  return TRUE;
}

/* Tries @parts + 1 positions from @from to @to. Of several crossings it takes the one nearest to what the
 * pack has, as the smallest edit. */
static gboolean
scan (Search *search, double from, double to, guint parts, Trial *best, GError **error)
{
  const FrayRange *range = search->range;
  double present =
    (fray_value_get_number (search->result, "present", range->from) - range->from) / range->step;
  double nearest = INFINITY;
  Trial before = { 0 };

  search->crossed = FALSE;
  for (guint i = 0; i <= parts; i++) {
    Trial trial = { from + round ((to - from) * i / parts) };
    if (!try_position (search, &trial, error))
      return FALSE;
    if (i == 0 || fabs (excess (search, &trial)) < fabs (excess (search, best)))
      *best = trial;
    double distance = fabs ((before.position + trial.position) / 2 - present);
    if (i > 0 && falls_short (search, &before) != falls_short (search, &trial) &&
        (!search->crossed || distance < nearest)) {
      search->crossed = TRUE;
      search->low = before;
      search->high = trial;
      nearest = distance;
    }
    before = trial;
  }
  return TRUE;
}

static gboolean
bisect (Search *search, Trial *best, GError **error)
{
  Trial *low = &search->low, *high = &search->high;

  for (;;) {
    Trial middle = { floor ((low->position + high->position) / 2) };
    if (middle.position <= low->position || middle.position >= high->position)
      break;
    if (!try_position (search, &middle, error))
      return FALSE;
    if (falls_short (search, &middle) == falls_short (search, low))
      *low = middle;
    else
      *high = middle;
  }
  *best = fabs (excess (search, low)) <= fabs (excess (search, high)) ? *low : *high;
  return TRUE;
}

/* Searches from position @from to @to, on fresh seeds, and fills @check with the best one's confirmation. */
static gboolean
search_between (Search *search, double from, double to, guint most_parts, Trial *check, GError **error)
{
  guint64 battles = search->simulation.battles;
  guint parts = (guint) MIN (to - from, most_parts);
  Trial best = { 0 };

  search->first_seed = search->fresh_seed;
  fray_batch_expect (&search->simulation,
                     parts + 1 + (guint) ceil (log2 ((to - from) / parts)) + FEWEST_CONFIRMING);
  if (!scan (search, from, to, parts, &best, error) || (search->crossed && !bisect (search, &best, error)))
    return FALSE;
  *check = (Trial){ best.position };
  do {
    guint64 count = MAX (check->battles, FEWEST_CONFIRMING * battles);
    fray_batch_expect (&search->simulation, count / battles);
    if (!measure (search, check, search->fresh_seed, count, error))
      return FALSE;
  } while (judge (search, check, search->tolerance) == VERDICT_UNSURE &&
           check->battles < MOST_CONFIRMING * battles);
  return TRUE;
}

/* Luck may have put any trial on the wrong side of the target, unless it is clearly off. This searches again,
 * with more battles, between the nearest that are. */
static gboolean
look_closer (Search *search, Trial *check, GError **error)
{
  double from = 0, to = fray_range_last (search->range);
  guint doubtful = 0;

  for (guint i = 0; i < search->trials->len; i++) {
    const Trial *trial = &g_array_index (search->trials, Trial, i);
    if (judge (search, trial, 0) != VERDICT_OUTSIDE)
      doubtful++;
    else if (trial->position <= search->low.position)
      from = trial->position;
    else
      to = MIN (to, trial->position);
  }
  if (doubtful == 0)
    return TRUE;
  search->simulation.battles *= CLOSER_LOOK;
  return search_between (search, from, to, 1, check, error);
}

/* The rules alone cannot always tell that a value is never read: only one fighter may have the skill that
 * reads it. If the fight is at its target already, any such value would pass for the answer. */
static gboolean
check_value_matters (const Search *search, GError **error)
{
  const Trial *trials = (const Trial *) search->trials->data;

  for (guint i = 1; i < search->trials->len; i++)
    if (trials[i].wins != trials[0].wins)
      return TRUE;
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
               _ ("%s makes no difference: the win rate is at its target already, and was the same for every "
                  "value that was tried"),
               search->range->path);
  return FALSE;
}

static FrayValue *
describe_trial (const Search *search, const Trial *trial)
{
  FrayValue *entry = fray_value_new_map ();
  double low, high;

  fray_value_add_number (entry, "value", fray_range_at (search->range, trial->position));
  fray_value_add_number (entry, "battles", trial->battles);
  fray_value_add_number (entry, "win_rate", (double) trial->wins / (double) trial->battles);
  fray_wilson_interval (trial->wins, trial->battles, &low, &high);
  fray_interval_add (entry, low, high);
  return entry;
}

static void
add_outcome (const Search *search, const Trial *check)
{
  Verdict verdict = judge (search, check, search->tolerance);
  const char *outcome = "unconfirmed";

  if (verdict == VERDICT_WITHIN)
    outcome = "reached";
  else if (verdict == VERDICT_OUTSIDE && !search->crossed)
    outcome = "out_of_range";
  fray_value_add_string (search->result, "outcome", outcome);
  if (verdict == VERDICT_UNSURE)
    fray_value_add (search->result, "too_few_battles", fray_value_new_bool (TRUE));
  fray_value_add_number (search->result, "value", fray_range_at (search->range, check->position));
  fray_value_add (search->result, "confirmation", describe_trial (search, check));
  FrayValue *trials = fray_value_add (search->result, "trials", fray_value_new_list ());
  for (guint i = 0; i < search->trials->len; i++)
    fray_value_append (trials, describe_trial (search, &g_array_index (search->trials, Trial, i)));
}

FrayValue *
fray_tune (FrayRules *rules, const FraySimulation *simulation, const char *text, double target,
           double tolerance, GCancellable *cancellable, GError **error)
{
  FrayValue *pack = fray_rules_get_pack (rules);
  g_autoptr (FrayValue) result = fray_plan_new ("tune", rules, simulation, error);
  g_autoptr (GArray) trials = g_array_new (FALSE, FALSE, sizeof (Trial));
  g_auto (FrayRange) range = { 0 };
  Search search = { rules, *simulation, &range, result, target, tolerance, cancellable, trials };
  Trial check;
  double present;

  if (!result || !fray_range_parse (&range, pack, text, error) ||
      !fray_reads_check_number (pack, simulation->encounter, range.path, range.to, error))
    return NULL;
  search.simulation.brief = TRUE;
  fray_range_choose_step (&range, FINEST_PARTS);
  fray_value_add_string (result, "path", range.path);
  fray_value_add_number (result, "from", range.from);
  fray_value_add_number (result, "to", range.to);
  fray_value_add_number (result, "step", range.step);
  fray_value_add_number (result, "target", target);
  fray_value_add_number (result, "tolerance", tolerance);
  if (fray_path_read_number (pack, range.path, &present))
    fray_value_add_number (result, "present", present);

  if (!search_between (&search, 0, fray_range_last (&range), SCAN_PARTS, &check, error))
    return NULL;
  gboolean is_reached = judge (&search, &check, tolerance) == VERDICT_WITHIN;
  if (is_reached && !check_value_matters (&search, error))
    return NULL;
  if (!is_reached && search.crossed && !look_closer (&search, &check, error))
    return NULL;
  add_outcome (&search, &check);
  return g_steal_pointer (&result);
}
