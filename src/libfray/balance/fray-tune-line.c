/* Tunes one value to one goal. A coarse scan looks for a crossing, since the statistic need not move one way,
 * and bisection narrows it. A position counts steps from the start of the range. */
#include "balance/fray-tuner.h"

#include <math.h>

#define SCAN_PARTS 6
/* How many times as many battles the second search takes, when luck may have misled the first. */
#define CLOSER_LOOK 8

typedef struct {
  double position;
  double excess; /* Of the statistic over its target. */
} Point;

typedef struct {
  FrayTuner *tuner;
  const FrayRange *range;
  gboolean crossed; /* Then the statistic passes the target between these two. */
  Point low, high, best;
} Line;

static gboolean
falls_short (const Point *point)
{
  return point->excess < 0;
}

static gboolean
try_point (Line *line, Point *point, GError **error)
{
  FrayTrial trial = { { fray_range_at (line->range, point->position) } };

  if (!fray_tuner_try (line->tuner, &trial, error))
    return FALSE;
  point->excess = trial.estimates[0].value - line->tuner->goals[0].target;
  fray_tuner_show (line->tuner, &trial);
  return TRUE;
}

/* Tries @parts + 1 positions from @from to @to. Of several crossings it takes the one nearest to what the
 * pack has, as the smallest edit. */
static gboolean
scan (Line *line, double from, double to, guint parts, GError **error)
{
  double present = (line->tuner->present[0] - line->range->from) / line->range->step, nearest = INFINITY;
  Point before = { 0 };

  if (isnan (present))
    present = 0;
  line->crossed = FALSE;
  for (guint i = 0; i <= parts; i++) {
    Point point = { from + round ((to - from) * i / parts) };
    if (!try_point (line, &point, error))
      return FALSE;
    if (i == 0 || fabs (point.excess) < fabs (line->best.excess))
      line->best = point;
    double distance = fabs ((before.position + point.position) / 2 - present);
    if (i > 0 && falls_short (&before) != falls_short (&point) && (!line->crossed || distance < nearest)) {
      line->crossed = TRUE;
      line->low = before;
      line->high = point;
      nearest = distance;
    }
    before = point;
  }
  return TRUE;
}

static gboolean
bisect (Line *line, GError **error)
{
  Point *low = &line->low, *high = &line->high;

  for (;;) {
    Point middle = { floor ((low->position + high->position) / 2) };
    if (middle.position <= low->position || middle.position >= high->position)
      break;
    if (!try_point (line, &middle, error))
      return FALSE;
    if (falls_short (&middle) == falls_short (low))
      *low = middle;
    else
      *high = middle;
  }
  line->best = fabs (low->excess) <= fabs (high->excess) ? *low : *high;
  return TRUE;
}

/* Searches from position @from to @to, and fills @check with the best one's confirmation. */
static gboolean
search_between (Line *line, double from, double to, guint most_parts, FrayTrial *check, GError **error)
{
  guint parts = (guint) MIN (to - from, most_parts);

  fray_tuner_expect (line->tuner, parts + 1 + (guint) ceil (log2 ((to - from) / parts)));
  if (!scan (line, from, to, parts, error) || (line->crossed && !bisect (line, error)))
    return FALSE;
  line->tuner->is_in_range = line->crossed;
  check->values[0] = fray_range_at (line->range, line->best.position);
  return fray_tuner_confirm (line->tuner, check, error);
}

/* Luck may have put any trial on the wrong side of the target, unless it is clearly off. This searches again,
 * with more battles, between the nearest that are. */
static gboolean
look_closer (Line *line, FrayTrial *check, GError **error)
{
  FrayTuner *tuner = line->tuner;
  double from = 0, to = fray_range_last (line->range);
  guint doubtful = 0;

  for (guint i = 0; i < tuner->trials->len; i++) {
    const FrayTrial *trial = &g_array_index (tuner->trials, FrayTrial, i);
    double position = ceil ((trial->values[0] - line->range->from) / line->range->step - 1e-6);
    if (fray_estimate_judge (&trial->estimates[0], tuner->goals[0].target, 0) != FRAY_VERDICT_OUTSIDE)
      doubtful++;
    else if (position <= line->low.position)
      from = MAX (from, position);
    else
      to = MIN (to, position);
  }
  if (doubtful == 0)
    return TRUE;
  fray_tuner_begin_search (tuner, tuner->trial_battles * CLOSER_LOOK);
  return search_between (line, from, to, 1, check, error);
}

gboolean
fray_tune_along_line (FrayTuner *tuner, FrayTrial *check, GError **error)
{
  Line line = { tuner, &tuner->ranges[0] };

  fray_tuner_begin_search (tuner, tuner->simulation.battles);
  if (!search_between (&line, 0, fray_range_last (line.range), SCAN_PARTS, check, error))
    return FALSE;
  return fray_tuner_judge (tuner, check) == FRAY_VERDICT_WITHIN || !line.crossed ||
         look_closer (&line, check, error);
}
