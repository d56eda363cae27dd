/* The arithmetic of one step of Tune: least squares, with a small cost for moving the designer's numbers. So
 * of all the values that meet the goals, it picks those nearest to what the pack has. */
#include "balance/fray-tuner.h"

#include <math.h>

/* Doubling a number costs as much as missing a goal by a tenth of its tolerance. */
#define COST_OF_MOVING 0.01

double
fray_tuner_get_start (const FrayTuner *tuner, guint index)
{
  const FrayRange *range = &tuner->ranges[index];

  if (isnan (tuner->present[index]))
    return fray_range_at (range, floor (fray_range_last (range) / 2));
  return CLAMP (tuner->present[index], range->from, range->to);
}

double
fray_tuner_snap (const FrayTuner *tuner, guint index, double number)
{
  const FrayRange *range = &tuner->ranges[index];
  double start = fray_tuner_get_start (tuner, index);
  double on_step = fray_range_at (range, MAX (round ((number - range->from) / range->step), 0));

  /* A number can always stay as it is, even between two steps. */
  return fabs (start - number) <= fabs (on_step - number) ? start : on_step;
}

/* A move counts as a share of the number itself, or of its range if it is near 0. */
static double
unit_of (const FrayTuner *tuner, guint index)
{
  const FrayRange *range = &tuner->ranges[index];
  return MAX (fabs (fray_tuner_get_start (tuner, index)), (range->to - range->from) / 10);
}

static double
move_of (const FrayTuner *tuner, guint index, double value)
{
  return (value - fray_tuner_get_start (tuner, index)) / unit_of (tuner, index);
}

double
fray_tuner_cost_of_moving (const FrayTuner *tuner, const double *values)
{
  double squares = 0;

  for (guint i = 0; i < tuner->n_values; i++)
    squares += move_of (tuner, i, values[i]) * move_of (tuner, i, values[i]);
  return COST_OF_MOVING * squares;
}

/* The equations whose answer is the cheapest move of each value. The last column is their right side. */
typedef double Equations[FRAY_MOST_TUNED][FRAY_MOST_TUNED + 1];

static void
make_equations (const FrayTuner *tuner, const FrayResponse *response, const double *from, Equations equations)
{
  guint count = tuner->n_values;

  memset (equations, 0, sizeof (Equations));
  for (guint goal = 0; goal < tuner->n_goals; goal++) {
    double slopes[FRAY_MOST_TUNED], miss_unmoved = response->misses[goal];
    for (guint i = 0; i < count; i++) {
      slopes[i] = response->slopes[goal][i] * unit_of (tuner, i);
      miss_unmoved -= slopes[i] * move_of (tuner, i, from[i]);
    }
    for (guint i = 0; i < count; i++) {
      for (guint k = 0; k < count; k++)
        equations[i][k] += slopes[i] * slopes[k];
      equations[i][count] -= slopes[i] * miss_unmoved;
    }
  }
  /* The second part keeps the cost from being lost in rounding, beside a very steep slope. */
  for (guint i = 0; i < count; i++)
    equations[i][i] += COST_OF_MOVING + equations[i][i] * 1e-12;
}

/* Gives the values that are not yet @settled their best numbers, by Gauss and Jordan's elimination. */
static void
solve (const FrayTuner *tuner, const FrayResponse *response, const double *from, const gboolean *settled,
       double *values)
{
  guint count = tuner->n_values;
  Equations equations;

  make_equations (tuner, response, from, equations);
  for (guint i = 0; i < count; i++) {
    if (!settled[i])
      continue;
    memset (equations[i], 0, sizeof equations[i]);
    equations[i][i] = 1;
    equations[i][count] = move_of (tuner, i, values[i]);
  }
  for (guint pivot = 0; pivot < count; pivot++)
    for (guint row = 0; row < count; row++) {
      double factor = equations[row][pivot] / equations[pivot][pivot];
      for (guint k = 0; row != pivot && k <= count; k++)
        equations[row][k] -= factor * equations[pivot][k];
    }
  for (guint i = 0; i < count; i++) {
    double best =
      fray_tuner_get_start (tuner, i) + unit_of (tuner, i) * equations[i][count] / equations[i][i];
    if (!settled[i])
      values[i] = isfinite (best) ? best : from[i];
  }
}

/* How far one step of a value moves the goals. */
static double
coarseness_of (const FrayTuner *tuner, const FrayResponse *response, guint index)
{
  double steepest = 0;

  for (guint goal = 0; goal < tuner->n_goals; goal++)
    steepest = MAX (steepest, fabs (response->slopes[goal][index]));
  return steepest * tuner->ranges[index].step;
}

/* The values are settled one at a time, so that the rest can make up for each: first any that would go too
 * far, and then those whose steps are coarsest. */
void
fray_tuner_step (const FrayTuner *tuner, const FrayResponse *response, const double *limits, double *values)
{
  gboolean settled[FRAY_MOST_TUNED] = { 0 };
  double from[FRAY_MOST_TUNED];

  memcpy (from, values, sizeof from);
  for (guint round = 0; round < tuner->n_values; round++) {
    double most_excess = -1, coarsest = -1, chosen_value = 0;
    guint chosen = 0;

    solve (tuner, response, from, settled, values);
    for (guint i = 0; i < tuner->n_values; i++) {
      double lowest = MAX (from[i] - limits[i], tuner->ranges[i].from);
      double highest = MIN (from[i] + limits[i], tuner->ranges[i].to);
      double allowed = CLAMP (values[i], lowest, highest);
      double excess = fabs (values[i] - allowed) / unit_of (tuner, i);
      double coarseness = coarseness_of (tuner, response, i);
      if (settled[i] || excess < most_excess || (excess == most_excess && coarseness <= coarsest))
        continue;
      most_excess = excess;
      coarsest = coarseness;
      chosen = i;
      chosen_value = allowed;
    }
    values[chosen] = fray_tuner_snap (tuner, chosen, chosen_value);
    settled[chosen] = TRUE;
  }
}
