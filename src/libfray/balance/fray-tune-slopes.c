/* Tunes several values, or to several goals, by Gauss and Newton's method: it measures how each goal responds
 * to each value, steps to where that says the goals are met, and keeps the step if it helped.
 *
 * A rough search with few battles finds the neighbourhood, and a fine one the values. The method is local, so
 * a search that fails starts again from other places. If those fail too, it is run with goals left out, to
 * find the fewest that it cannot meet together. That is no proof that nothing meets them. */
#include "balance/fray-tuner.h"

#include <math.h>

#define ROUGH_SHARE 8 /* A rough trial takes this many times fewer battles. */
#define FEWEST_ROUGH_BATTLES 250
#define MOST_ROUNDS 12
#define MOST_SETBACKS 3
#define MOST_CORRECTIONS 4
#define PROMISING_RESTARTS 3
#define REMOTE_RESTARTS 4
#define REMOTE_CANDIDATES 200
#define POINTS_PER_VALUE 5
#define NEIGHBOURS_TRIED 4

/* In tolerances. */
#define NEAR_ENOUGH 0.1
#define WORTH_A_MOVE 0.35
#define CLEAR_RESPONSE 6
#define STEEP_RESPONSE 60
/* In standard errors. */
#define CLEAR_OF_LUCK 4

typedef struct {
  FrayTuner *tuner;
  FrayGoalSet goals; /* Those that it heeds. */
  FrayTrial best;
  FrayResponse response;
  double reach[FRAY_MOST_TUNED]; /* How far to each side of a value its slopes are measured. */
} Search;

static gboolean
heeds (const Search *search, guint goal)
{
  return (search->goals >> goal & 1) != 0;
}

static double
log_odds (double rate)
{
  return log (rate / (1 - rate));
}

/* By how many tolerances @trial misses @goal. A rate is taken as its log odds, which respond to a value far
 * more evenly, and still tell 1% from 0.1%. */
static double
miss_of (const Search *search, const FrayTrial *trial, guint goal)
{
  double target = search->tuner->goals[goal].target, tolerance = search->tuner->goals[goal].tolerance;
  const FrayEstimate *estimate = &trial->estimates[goal];
  double battles = (double) estimate->battles;

  if (!heeds (search, goal))
    return 0;
  if (!estimate->is_rate || target <= tolerance || target >= 1 - tolerance)
    return (estimate->value - target) / tolerance;
  double rate = (estimate->value * battles + 0.5) / (battles + 1);
  return (log_odds (rate) - log_odds (target)) * target * (1 - target) / tolerance;
}

/* The standard error of the best values' miss. */
static double
luck_of (const Search *search, guint goal)
{
  return fmax (search->best.estimates[goal].error / search->tuner->goals[goal].tolerance, 0);
}

static double
worst_miss (const Search *search, const FrayTrial *trial)
{
  double worst = 0;

  for (guint goal = 0; goal < search->tuner->n_goals; goal++)
    worst = MAX (worst, fabs (miss_of (search, trial, goal)));
  return worst;
}

static double
cost_of (const Search *search, const FrayTrial *trial)
{
  double cost = fray_tuner_cost_of_moving (search->tuner, trial->values);

  for (guint goal = 0; goal < search->tuner->n_goals; goal++) {
    double miss = MAX (fabs (miss_of (search, trial, goal)) - NEAR_ENOUGH, 0);
    cost += miss * miss;
  }
  return cost;
}

/* Whether the best values meet the goals, for all that so few battles can tell. */
static gboolean
may_be_met (const Search *search)
{
  for (guint i = 0; i < search->tuner->n_goals; i++) {
    const FrayTuneGoal *goal = &search->tuner->goals[i];
    if (heeds (search, i) && fray_estimate_judge (&search->best.estimates[i], goal->target,
                                                  goal->tolerance) == FRAY_VERDICT_OUTSIDE)
      return FALSE;
  }
  return TRUE;
}

/* Tries @trial, and keeps it if it is the best so far. Then it sets @improved. */
static gboolean
consider (Search *search, FrayTrial *trial, gboolean *improved, GError **error)
{
  if (!fray_tuner_try (search->tuner, trial, error))
    return FALSE;
  if (cost_of (search, trial) < cost_of (search, &search->best)) {
    search->best = *trial;
    *improved = TRUE;
    if (search->goals == G_MAXUINT32)
      fray_tuner_show (search->tuner, trial);
  }
  return TRUE;
}

/* Measures the slopes of value @index. The largest change that it saw goes to @change. */
static gboolean
probe (Search *search, guint index, gboolean may_widen, double *change, GError **error)
{
  FrayTuner *tuner = search->tuner;
  FrayTrial low = search->best, high = search->best;
  double reach = MAX (search->reach[index], tuner->ranges[index].step);

  low.values[index] = fray_tuner_snap (tuner, index, low.values[index] - reach);
  high.values[index] = fray_tuner_snap (tuner, index, high.values[index] + reach);
  if (!fray_tuner_try (tuner, &low, error) || !fray_tuner_try (tuner, &high, error))
    return FALSE;
  double run = high.values[index] - low.values[index], rises[FRAY_MOST_GOALS];
  gboolean is_clear = FALSE;
  *change = 0;
  for (guint goal = 0; goal < tuner->n_goals; goal++) {
    rises[goal] = miss_of (search, &high, goal) - miss_of (search, &low, goal);
    *change = MAX (*change, fabs (rises[goal]) / fmax (luck_of (search, goal), 1));
    is_clear |= fabs (rises[goal]) >= CLEAR_OF_LUCK * luck_of (search, goal) && heeds (search, goal);
  }
  /* Slopes that are mostly luck are worse than old ones. */
  for (guint goal = 0; (is_clear || may_widen) && goal < tuner->n_goals; goal++)
    search->response.slopes[goal][index] = run > 0 ? rises[goal] / run : 0;
  return TRUE;
}

/* A slope is measured over a stretch that is long enough to show it, and not so long that it bends. */
static gboolean
measure_slopes (Search *search, gboolean may_widen, GError **error)
{
  for (guint i = 0; i < search->tuner->n_values; i++) {
    double whole = search->tuner->ranges[i].to - search->tuner->ranges[i].from, change = 0;
    if (!probe (search, i, may_widen, &change, error))
      return FALSE;
    while (may_widen && change < CLEAR_RESPONSE && search->reach[i] < whole) {
      search->reach[i] *= 3;
      if (!probe (search, i, may_widen, &change, error))
        return FALSE;
    }
    if (change > STEEP_RESPONSE)
      search->reach[i] /= 2;
  }
  return TRUE;
}

/* Where the slopes lead from @from, with each value moving by at most @reaches times its reach. */
static FrayTrial
step_from (Search *search, const FrayTrial *from, double reaches)
{
  FrayTrial next = *from;
  double limits[FRAY_MOST_TUNED];

  for (guint goal = 0; goal < search->tuner->n_goals; goal++)
    search->response.misses[goal] = miss_of (search, from, goal);
  for (guint i = 0; i < search->tuner->n_values; i++)
    limits[i] = MAX (reaches * search->reach[i], search->tuner->ranges[i].step);
  fray_tuner_step (search->tuner, &search->response, limits, next.values);
  return next;
}

/* Takes a few steps by the slopes that it has, shorter ones where a long one does not help. */
static gboolean
follow_slopes (Search *search, gboolean *improved, GError **error)
{
  double reaches = 4;

  for (guint steps = 0; steps < 4; steps++) {
    FrayTrial next = step_from (search, &search->best, reaches);
    gboolean helped = FALSE;
    if (!consider (search, &next, &helped, error))
      return FALSE;
    *improved |= helped;
    if (!helped)
      reaches /= 3;
  }
  return TRUE;
}

typedef struct {
  double cost; /* As the slopes foretell it. */
  double values[FRAY_MOST_TUNED];
} Neighbour;

static int
cheapest_first (gconstpointer a, gconstpointer b)
{
  double first = ((const Neighbour *) a)->cost, second = ((const Neighbour *) b)->cost;
  return (first > second) - (first < second);
}

/* A move is twice the index of a value, plus 1 to raise it by a step and not lower it. */
static Neighbour
neighbour_at (const Search *search, guint first_move, guint second_move)
{
  const FrayTuner *tuner = search->tuner;
  const double *from = search->best.values;
  Neighbour neighbour;

  memcpy (neighbour.values, from, sizeof neighbour.values);
  for (guint k = 0; k < 2; k++) {
    guint move = k ? second_move : first_move, i = move / 2;
    double step = tuner->ranges[i].step;
    neighbour.values[i] = fray_tuner_snap (tuner, i, from[i] + (move % 2 ? step : -step));
  }
  neighbour.cost = 0;
  for (guint goal = 0; goal < tuner->n_goals; goal++) {
    double miss = miss_of (search, &search->best, goal);
    for (guint i = 0; i < tuner->n_values; i++)
      miss += search->response.slopes[goal][i] * (neighbour.values[i] - from[i]);
    neighbour.cost += miss * miss;
  }
  return neighbour;
}

/* Where steps are coarse, rounding can pass the answer by. This tries the likeliest of the values that are a
 * step away in one or two places. */
static gboolean
try_neighbours (Search *search, gboolean *improved, GError **error)
{
  g_autoptr (GArray) neighbours = g_array_new (FALSE, FALSE, sizeof (Neighbour));
  guint moves = 2 * search->tuner->n_values;
  FrayTrial from = search->best;

  for (guint first = 0; first < moves; first++)
    for (guint second = first; second < moves; second++) {
      Neighbour neighbour = neighbour_at (search, first, second);
      if (first == second || first / 2 != second / 2)
        g_array_append_val (neighbours, neighbour);
    }
  g_array_sort (neighbours, cheapest_first);
  for (guint i = 0, tried = 0; i < neighbours->len && tried < NEIGHBOURS_TRIED; i++) {
    FrayTrial trial = from;
    memcpy (trial.values, g_array_index (neighbours, Neighbour, i).values, sizeof trial.values);
    tried += !fray_tuner_same_values (search->tuner, &trial, &from);
    if (!consider (search, &trial, improved, error))
      return FALSE;
  }
  return TRUE;
}

/* Whether going on would only chase luck. */
static gboolean
has_arrived (const Search *search)
{
  for (guint goal = 0; goal < search->tuner->n_goals; goal++)
    if (fabs (miss_of (search, &search->best, goal)) > MAX (luck_of (search, goal), WORTH_A_MOVE))
      return FALSE;
  return TRUE;
}

static gboolean
descend (Search *search, GError **error)
{
  FrayTuner *tuner = search->tuner;

  for (guint round = 0, setbacks = 0;
       round < MOST_ROUNDS && setbacks < MOST_SETBACKS && !has_arrived (search); round++) {
    double cost = cost_of (search, &search->best);
    gboolean improved = FALSE;
    fray_tuner_expect (tuner, 3 * (2 * tuner->n_values + 4));
    if (!measure_slopes (search, setbacks == 0, error) || !follow_slopes (search, &improved, error) ||
        (!improved && !try_neighbours (search, &improved, error)))
      return FALSE;
    if (cost_of (search, &search->best) < 0.95 * cost)
      continue;
    setbacks++;
    for (guint i = 0; setbacks < MOST_SETBACKS && i < tuner->n_values; i++)
      search->reach[i] /= 3;
  }
  return TRUE;
}

static void
reset_reach (Search *search)
{
  for (guint i = 0; i < search->tuner->n_values; i++)
    search->reach[i] = (search->tuner->ranges[i].to - search->tuner->ranges[i].from) / 12;
}

static gboolean
start_at (Search *search, const FrayTrial *start, GError **error)
{
  search->best = *start;
  reset_reach (search);
  return fray_tuner_try (search->tuner, &search->best, error) && descend (search, error);
}

static FrayTrial
unmoved (const FrayTuner *tuner)
{
  FrayTrial trial = { 0 };

  for (guint i = 0; i < tuner->n_values; i++)
    trial.values[i] = fray_tuner_get_start (tuner, i);
  return trial;
}

/* The @index'th of a row of points that spread evenly over all the ranges (Kronecker's sequence). */
static FrayTrial
spread_point (const FrayTuner *tuner, guint index)
{
  static const double primes[FRAY_MOST_TUNED] = {
    2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53
  };
  FrayTrial trial = { 0 };

  for (guint i = 0; i < tuner->n_values; i++) {
    const FrayRange *range = &tuner->ranges[i];
    double share = fmod ((index + 1) * sqrt (primes[i]), 1);
    trial.values[i] = fray_tuner_snap (tuner, i, range->from + share * (range->to - range->from));
  }
  return trial;
}

/* How far @point is from the nearest of @visited, with each range as long as any other. */
static double
distance_from (const FrayTuner *tuner, const GArray *visited, const FrayTrial *point)
{
  double nearest = INFINITY;

  for (guint k = 0; k < visited->len; k++) {
    double squares = 0;
    for (guint i = 0; i < tuner->n_values; i++) {
      double whole = tuner->ranges[i].to - tuner->ranges[i].from;
      double apart = point->values[i] - g_array_index (visited, FrayTrial, k).values[i];
      squares += whole > 0 ? (apart / whole) * (apart / whole) : 0;
    }
    nearest = MIN (nearest, sqrt (squares));
  }
  return nearest;
}

/* The best of the @index'th handful of spread points goes to @start. */
static gboolean
find_promising_start (const Search *search, guint index, FrayTrial *start, GError **error)
{
  guint handful = POINTS_PER_VALUE * search->tuner->n_values;

  for (guint i = 0; i < handful; i++) {
    FrayTrial point = spread_point (search->tuner, index * handful + i);
    if (!fray_tuner_try (search->tuner, &point, error))
      return FALSE;
    if (i == 0 || cost_of (search, &point) < cost_of (search, start))
      *start = point;
  }
  return TRUE;
}

static FrayTrial
find_remote_start (const FrayTuner *tuner, const GArray *visited)
{
  FrayTrial start = spread_point (tuner, 0);

  for (guint i = 1; i < REMOTE_CANDIDATES; i++) {
    FrayTrial point = spread_point (tuner, i);
    if (distance_from (tuner, visited, &point) > distance_from (tuner, visited, &start))
      start = point;
  }
  return start;
}

/* Searches from other places, until one search meets the goals. Those that look promising come first. But
 * they may all lead to the same near miss, so the rest are as far as can be from where any search began or
 * ended. */
static gboolean
search_elsewhere (Search *search, GError **error)
{
  FrayTuner *tuner = search->tuner;
  g_autoptr (GArray) visited = g_array_new (FALSE, FALSE, sizeof (FrayTrial));
  FrayTrial start = unmoved (tuner);

  g_array_append_val (visited, start);
  g_array_append_val (visited, search->best);
  for (guint restart = 0; restart < PROMISING_RESTARTS + REMOTE_RESTARTS && !may_be_met (search); restart++) {
    Search other = { tuner, search->goals };

    if (restart >= PROMISING_RESTARTS)
      start = find_remote_start (tuner, visited);
    else if (!find_promising_start (search, restart, &start, error))
      return FALSE;
    if (!start_at (&other, &start, error))
      return FALSE;
    g_array_append_val (visited, start);
    g_array_append_val (visited, other.best);
    if (may_be_met (&other) || cost_of (search, &other.best) < cost_of (search, &search->best))
      *search = other;
  }
  return TRUE;
}

/* Searches from the pack's own numbers and, if that leads nowhere, from others. */
static gboolean
search_widely (Search *search, GError **error)
{
  FrayTrial start = unmoved (search->tuner);
  return start_at (search, &start, error) && search_elsewhere (search, error);
}

/* Takes value @index back toward the designer's number, as far as the goals allow. */
static gboolean
take_back (Search *search, guint index, GError **error)
{
  FrayTuner *tuner = search->tuner;
  double start = fray_tuner_get_start (tuner, index), worst = worst_miss (search, &search->best);
  FrayTrial trial = search->best;

  trial.values[index] = start;
  if (!fray_tuner_try (tuner, &trial, error))
    return FALSE;
  if (worst_miss (search, &trial) <= MAX (worst, WORTH_A_MOVE)) {
    search->best = trial;
    return TRUE;
  }
  /* Where a statistic moves in stairs, many numbers do equally well. The first try tells whether so. */
  double too_far = start, value = search->best.values[index];
  double next = value + copysign (tuner->ranges[index].step, start - value);
  for (gboolean first = TRUE;; first = FALSE) {
    trial = search->best;
    trial.values[index] = fray_tuner_snap (tuner, index, next);
    if (trial.values[index] == too_far || trial.values[index] == search->best.values[index])
      return TRUE;
    if (!fray_tuner_try (tuner, &trial, error))
      return FALSE;
    if (cost_of (search, &trial) <= cost_of (search, &search->best))
      search->best = trial;
    else if (first)
      return TRUE;
    else
      too_far = trial.values[index];
    next = (too_far + search->best.values[index]) / 2;
  }
}

/* Goes on from a rough search, with all the battles that were asked for. */
static gboolean
refine (Search *search, GError **error)
{
  FrayTuner *tuner = search->tuner;
  gboolean improved = FALSE;

  fray_tuner_begin_search (tuner, tuner->simulation.battles);
  fray_tuner_expect (tuner, 4 + 4 * tuner->n_values);
  reset_reach (search);
  if (!fray_tuner_try (tuner, &search->best, error) || !measure_slopes (search, TRUE, error) ||
      !follow_slopes (search, &improved, error) || !descend (search, error) ||
      !search_elsewhere (search, error))
    return FALSE;
  for (guint i = 0; i < tuner->n_values; i++)
    if (!take_back (search, i, error))
      return FALSE;
  return TRUE;
}

/* A confirmation has more battles than any trial. If it fails, it tells better than they did where to go. */
static gboolean
confirm_and_correct (Search *search, FrayTrial *check, GError **error)
{
  FrayTuner *tuner = search->tuner;

  *check = search->best;
  reset_reach (search);
  if (!fray_tuner_confirm (tuner, check, error))
    return FALSE;
  FrayTrial last = *check;
  for (guint i = 0; i < MOST_CORRECTIONS && fray_tuner_judge (tuner, check) != FRAY_VERDICT_WITHIN; i++) {
    FrayTrial next = step_from (search, &last, 1);
    if (fray_tuner_same_values (tuner, &next, &last))
      break;
    if (!fray_tuner_confirm (tuner, &next, error))
      return FALSE;
    if (fray_tuner_judge (tuner, &next) == FRAY_VERDICT_WITHIN ||
        worst_miss (search, &next) < worst_miss (search, check))
      *check = next;
    last = next;
  }
  return TRUE;
}

static gboolean
can_be_met (FrayTuner *tuner, FrayGoalSet goals, gboolean *can, GError **error)
{
  Search search = { tuner, goals };

  if (goals != 0 && !search_widely (&search, error))
    return FALSE;
  *can = may_be_met (&search);
  return TRUE;
}

/* Leaves out each goal in turn. One without which the rest still cannot be met is no part of the conflict. */
static gboolean
find_conflicts (FrayTuner *tuner, GError **error)
{
  FrayGoalSet left = G_MAXUINT32 >> (FRAY_MOST_GOALS - tuner->n_goals);

  for (gboolean is_met = FALSE; !is_met;) {
    FrayGoalSet conflict = left;
    for (guint i = tuner->n_goals; i-- > 0;) {
      FrayGoalSet others = conflict & ~(1U << i);
      gboolean can = FALSE;
      if (others != conflict && !can_be_met (tuner, others, &can, error))
        return FALSE;
      if (!can)
        conflict = others;
    }
    g_array_append_val (tuner->conflicts, conflict);
    gboolean is_one_goal = (conflict & (conflict - 1)) == 0;
    tuner->is_in_range &= !is_one_goal;
    left &= ~conflict;
    if (!can_be_met (tuner, left, &is_met, error))
      return FALSE;
  }
  return TRUE;
}

/* Measures the pack as it is. If that meets the goals already, @check is its confirmation, and @is_met set.
 */
static gboolean
try_unmoved (FrayTuner *tuner, FrayTrial *check, gboolean *is_met, GError **error)
{
  Search search = { tuner, G_MAXUINT32, unmoved (tuner) };
  gboolean is_as_written = TRUE;

  fray_tuner_begin_search (tuner, tuner->simulation.battles);
  fray_tuner_expect (tuner, 8 + 4 * tuner->n_values);
  if (!fray_tuner_try (tuner, &search.best, error))
    return FALSE;
  for (guint i = 0; i < tuner->n_values; i++)
    is_as_written &= search.best.values[i] == tuner->present[i];
  if (is_as_written)
    tuner->before = search.best;
  fray_tuner_show (tuner, &search.best);
  if (worst_miss (&search, &search.best) > 1)
    return TRUE;
  *check = search.best;
  if (!fray_tuner_confirm (tuner, check, error))
    return FALSE;
  *is_met = fray_tuner_judge (tuner, check) == FRAY_VERDICT_WITHIN;
  return TRUE;
}

gboolean
fray_tune_by_slopes (FrayTuner *tuner, FrayTrial *check, GError **error)
{
  Search search = { tuner, G_MAXUINT32 };
  guint64 battles = tuner->simulation.battles;
  gboolean is_met = FALSE;

  tuner->is_in_range = TRUE;
  if (!try_unmoved (tuner, check, &is_met, error))
    return FALSE;
  if (is_met)
    return TRUE;
  fray_tuner_begin_search (tuner, MIN (battles, MAX (battles / ROUGH_SHARE, FEWEST_ROUGH_BATTLES)));
  if (!search_widely (&search, error) || (may_be_met (&search) && !refine (&search, error)))
    return FALSE;
  if (may_be_met (&search))
    return confirm_and_correct (&search, check, error);
  *check = search.best;
  if (!fray_tuner_confirm (tuner, check, error))
    return FALSE;
  return fray_tuner_judge (tuner, check) != FRAY_VERDICT_OUTSIDE || find_conflicts (tuner, error);
}
