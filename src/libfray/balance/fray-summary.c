/* Totals as the JSON that users read. It names things by id alone, so it is the same in every language. */
#include "balance/fray-board-totals.h"
#include "balance/fray-campaign-totals.h"
#include "balance/fray-measure-totals.h"
#include "balance/fray-simulate.h"
#include "balance/fray-totals.h"

#include <math.h>

void
fray_wilson_interval (guint64 successes, guint64 trials, double *low, double *high)
{
  fray_wilson_interval_at (FRAY_Z95, successes, trials, low, high);
}

void
fray_wilson_interval_at (double z, guint64 successes, guint64 trials, double *low, double *high)
{
  const double n = (double) MAX (trials, 1), p = (double) MIN (successes, trials) / n;
  double centre = p + z * z / (2 * n), margin = z * sqrt (p * (1 - p) / n + z * z / (4 * n * n)),
         scale = 1 + z * z / n;

  *low = successes == 0 ? 0 : (centre - margin) / scale;
  *high = successes == trials ? 1 : (centre + margin) / scale;
}

void
fray_interval_add (FrayValue *map, double low, double high)
{
  FrayValue *interval = fray_value_add (map, "interval", fray_value_new_list ());
  fray_value_append (interval, fray_value_new_number (low));
  fray_value_append (interval, fray_value_new_number (high));
}

double
fray_interval_get (FrayValue *map, guint end)
{
  return fray_value_number (fray_value_at (fray_value_get (map, "interval"), end), 0);
}

/* A shard may have no battle at all. */
static void
add_mean (FrayValue *map, const char *key, double sum, guint64 count)
{
  fray_value_add_number (map, key, sum / (double) MAX (count, 1));
}

void
fray_totals_summarize (const FrayTotals *totals, FrayValue *result)
{
  fray_value_put (result, "battles", fray_value_new_number (totals->battles));
  fray_value_add_number (result, "draws", totals->draws);
  add_mean (result, "draw_rate", totals->draws, totals->battles);
  FrayValue *sides = fray_value_add (result, "sides", fray_value_new_map ());
  for (guint i = 0; i < totals->contenders->len; i++) {
    const FrayContender *contender = FRAY_CONTENDER (totals, i);
    FrayValue *side = fray_value_put (sides, contender->id, fray_value_new_map ());
    double low, high;
    fray_value_add_number (side, "wins", contender->wins);
    add_mean (side, "win_rate", contender->wins, totals->battles);
    fray_wilson_interval (contender->wins, totals->battles, &low, &high);
    fray_interval_add (side, low, high);
  }
  add_mean (fray_value_add (result, "rounds", fray_value_new_map ()), "mean", totals->rounds,
            totals->battles);
  fray_value_add_number (result, "actions", totals->actions);
  fray_stage_totals_summarize (totals, result);
  fray_measure_totals_summarize (totals->measures, totals->battles, result);
}

void
fray_histogram_append (FrayValue *histogram, double from, double to, FrayBar bar, guint64 seed)
{
  FrayValue *item = fray_value_append (histogram, fray_value_new_map ());

  fray_value_add_number (item, "from", from);
  fray_value_add_number (item, "to", to);
  fray_value_add_number (item, "battles", bar.count);
  if (bar.count > 0)
    fray_value_add (item, "seed", fray_whole_to_value (fray_batch_seed (seed, bar.first)));
}

static void
detail_lengths (const FrayTotals *totals, guint64 seed, FrayValue *rounds)
{
  static const struct {
    const char *key;
    guint64 percent;
  } marks[] = { { "min", 0 }, { "p5", 5 }, { "median", 50 }, { "p95", 95 }, { "max", 100 } };
  g_autoptr (FrayValue) histogram = fray_value_new_list ();
  double mean = fray_value_get_number (rounds, "mean", 0), squares = 0;
  guint64 seen = 0;

  for (guint i = 0, mark = 0; i < totals->lengths->len; i++) {
    FrayBar bar = g_array_index (totals->lengths, FrayBar, i);
    if (bar.count == 0)
      continue;
    seen += bar.count;
    squares += (double) bar.count * (i - mean) * (i - mean);
    for (; mark < G_N_ELEMENTS (marks) && seen * 100 >= totals->battles * marks[mark].percent; mark++)
      fray_value_add_number (rounds, marks[mark].key, i);
    fray_histogram_append (histogram, i, i, bar, seed);
  }
  double n = (double) MAX (totals->battles, 2), deviation = sqrt (squares / (n - 1));
  fray_value_add_number (rounds, "deviation", deviation);
  fray_interval_add (rounds, mean - FRAY_Z95 * deviation / sqrt (n), mean + FRAY_Z95 * deviation / sqrt (n));
  fray_value_add (rounds, "histogram", g_steal_pointer (&histogram));
}

static void
add_deeds (FrayValue *map, const FrayAccount *account, guint64 battles)
{
  fray_value_add_number (map, "damage", fray_sum_mean (&account->amounts[FRAY_AMOUNT_DAMAGE], battles));
  fray_value_add_number (map, "healing", fray_sum_mean (&account->amounts[FRAY_AMOUNT_HEALING], battles));
  add_mean (map, "kills", account->counts[FRAY_COUNT_KILLS], battles);
}

static void
detail_row (const FrayTotals *totals, const FrayAccount *account, FrayValue *row)
{
  fray_value_add_string (row, "id", account->row);
  add_mean (row, "uses", account->counts[FRAY_COUNT_USES], totals->battles);
  add_deeds (row, account, totals->battles);
  if (strcmp (account->table, "effects") == 0)
    add_mean (row, "uptime", account->counts[FRAY_COUNT_ROUNDS], totals->rounds);
  else
    add_mean (row, "triggers", account->counts[FRAY_COUNT_TRIGGERS], totals->battles);
}

static gboolean
is_unused_skill (const FrayAccount *account)
{
  if (account->counts[FRAY_COUNT_USES] > 0)
    return FALSE;
  return account->own == FRAY_OWN_ACTIVE ||
         (account->own == FRAY_OWN_TRIGGERED && account->counts[FRAY_COUNT_TRIGGERS] == 0);
}

/* @accounts are the @count that one fighter has. */
static void
detail_fighter (const FrayTotals *totals, const FrayAccount *accounts, guint count, FrayValue *fighters,
                FrayValue *unused)
{
  static const char *const tables[] = { "skills", "items", "cards", "effects", "terrain" };
  FrayValue *fighter = fray_value_append (fighters, fray_value_new_map ());
  FrayAccount whole = { 0 };

  for (guint i = 0; i < count; i++)
    fray_account_add (&whole, &accounts[i]);
  fray_value_add_string (fighter, "id", *accounts->fighter ? accounts->fighter : "nobody");
  fray_value_add_string (fighter, "side", *accounts->side ? accounts->side : NULL);
  fray_value_add_string (fighter, "template", *accounts->template ? accounts->template : NULL);
  add_deeds (fighter, &whole, totals->battles);
  fray_value_add_number (fighter, "damage_taken",
                         fray_sum_mean (&whole.amounts[FRAY_AMOUNT_TAKEN], totals->battles));
  add_mean (fighter, "deaths", whole.counts[FRAY_COUNT_DEATHS], totals->battles);
  for (guint t = 0; t < G_N_ELEMENTS (tables); t++) {
    FrayValue *rows = fray_value_new_list ();
    for (const FrayAccount *account = accounts; account < accounts + count; account++)
      if (strcmp (account->table, tables[t]) == 0)
        detail_row (totals, account, fray_value_append (rows, fray_value_new_map ()));
    /* Most packs have no terrain. */
    if (g_str_equal (tables[t], "terrain"))
      fray_value_add_unless_empty (fighter, tables[t], rows);
    else
      fray_value_add (fighter, tables[t], rows);
  }
  for (const FrayAccount *account = accounts; account < accounts + count; account++) {
    if (!is_unused_skill (account))
      continue;
    FrayValue *idle = fray_value_append (unused, fray_value_new_map ());
    fray_value_add_string (idle, "fighter", account->fighter);
    fray_value_add_string (idle, "skill", account->row);
  }
}

void
fray_totals_detail (const FrayTotals *totals, guint64 seed, FrayValue *result)
{
  static const char *const names[FRAY_N_NOTABLES] = { "shortest", "longest", "closest" };
  const double tenths = FRAY_HEALTH_BARS - 1;

  detail_lengths (totals, seed, fray_value_get (result, "rounds"));
  fray_stage_totals_detail (totals, seed, result);
  fray_measure_totals_detail (totals->measures, totals->battles, seed, result);
  for (guint i = 0; i < totals->contenders->len; i++) {
    const FrayContender *contender = FRAY_CONTENDER (totals, i);
    FrayValue *health = fray_value_put (fray_value_get (fray_value_get (result, "sides"), contender->id),
                                        "health_left", fray_value_new_map ());
    fray_value_add_number (health, "mean", fray_sum_mean (&contender->health, totals->battles));
    FrayValue *histogram = fray_value_add (health, "histogram", fray_value_new_list ());
    for (guint k = 0; k < FRAY_HEALTH_BARS; k++)
      fray_histogram_append (histogram, k > 0 ? (k - 1) / tenths : 0, k / tenths, contender->bars[k], seed);
  }

  FrayValue *notables = fray_value_add (result, "notable", fray_value_new_map ());
  for (guint i = 0; i < FRAY_N_NOTABLES; i++) {
    if (totals->notables[i].index == FRAY_NO_BATTLE)
      continue;
    FrayValue *notable = fray_value_add (notables, names[i], fray_value_new_map ());
    fray_value_add (notable, "seed", fray_whole_to_value (fray_batch_seed (seed, totals->notables[i].index)));
    fray_value_add_number (notable, "rounds", totals->notables[i].rounds);
  }

  FrayValue *fighters = fray_value_add (result, "fighters", fray_value_new_list ());
  FrayValue *unused = fray_value_add (result, "unused_skills", fray_value_new_list ());
  const FrayAccount *accounts = (FrayAccount *) totals->accounts->data;
  for (guint from = 0, to = 0; from < totals->accounts->len; from = to) {
    while (to < totals->accounts->len && strcmp (accounts[to].fighter, accounts[from].fighter) == 0)
      to++;
    detail_fighter (totals, accounts + from, to - from, fighters, unused);
  }
  fray_board_totals_detail (totals->boards, totals->battles, result);
}
