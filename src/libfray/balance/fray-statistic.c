/* Finds a statistic in a result, and says how well it is known. */
#include "balance/fray-statistic.h"

#include "balance/fray-batch.h"
#include "base/fray-error.h"
#include "check/fray-rules-private.h"

#include <glib/gi18n.h>
#include <math.h>

void
fray_estimate_get_interval (const FrayEstimate *estimate, double z, double *low, double *high)
{
  if (estimate->is_rate) {
    guint64 count = (guint64) llround (estimate->value * (double) estimate->battles);
    fray_wilson_interval_at (z, count, estimate->battles, low, high);
    return;
  }
  *low = estimate->value - z * estimate->error;
  *high = estimate->value + z * estimate->error;
}

void
fray_estimate_merge (FrayEstimate *estimate, const FrayEstimate *more)
{
  double first = (double) estimate->battles, second = (double) more->battles, all = first + second;
  double sum = estimate->value * first + more->value * second;
  double spreads[] = { estimate->error * first, more->error * second };

  *estimate = (FrayEstimate){ (more->is_rate ? round (sum) : sum) / all,
                              sqrt (spreads[0] * spreads[0] + spreads[1] * spreads[1]) / all,
                              estimate->battles + more->battles, more->is_share, more->is_rate };
}

FrayValue *
fray_estimate_describe (const FrayEstimate *estimate)
{
  FrayValue *map = fray_value_new_map ();
  double low, high;

  fray_value_add_number (map, "value", estimate->value);
  fray_estimate_get_interval (estimate, FRAY_Z95, &low, &high);
  if (isfinite (low) && isfinite (high))
    fray_interval_add (map, low, high);
  fray_value_add (map, "share", fray_value_new_bool (estimate->is_share));
  return map;
}

/* Unlike a path in a pack, this one passes through ids that have dots of their own: fighters.player.1.deaths.
 * The container of what it finds goes to @parent. */
static FrayValue *
find_value (FrayValue *container, const char *path, FrayValue **parent)
{
  *parent = container;
  FRAY_VALUE_EACH (child, container) {
    g_autofree char *position = g_strdup_printf ("%u", child_index);
    const char *name = fray_value_key_at (container, child_index);
    if (!name)
      name = fray_value_get_string (child, "id");
    if (!name || (g_ascii_isdigit (*path) && fray_value_kind (container) == FRAY_VALUE_LIST))
      name = position;
    if (!g_str_has_prefix (path, name))
      continue;
    const char *rest = path + strlen (name);
    if (*rest == '\0')
      return child;
    if (*rest == '.')
      return find_value (child, rest + 1, parent);
  }
  return NULL;
}

double
fray_statistic_find (FrayValue *result, const char *path)
{
  FrayValue *parent = NULL, *found = find_value (result, path, &parent);

  return fray_value_kind (found) == FRAY_VALUE_LIST ? fray_value_length (found)
                                                    : fray_value_number (found, NAN);
}

char *
fray_statistic_explain_unknown (FrayValue *result, const char *path)
{
  FrayValue *measures = fray_value_get (result, "measures");
  GString *text = g_string_new (NULL);

  g_string_printf (
    text,
    _ (
      "“%s” names no number; a statistic is a path into what “simulate --json” gives, such as sides.%s.win_rate, rounds.mean or fighters.%s.damage"),
    path, fray_value_key_at (fray_value_get (result, "sides"), 0),
    fray_value_name (fray_value_at (fray_value_get (result, "fighters"), 0)));
  for (guint i = 0; fray_value_key_at (measures, i); i++)
    g_string_append_printf (text, "%smeasures.%s.mean", i ? ", " : _ (". This encounter also has "),
                            fray_value_key_at (measures, i));
  return g_string_free (text, FALSE);
}

char *
fray_statistic_get_winner (const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", -1);
  gboolean is_win_rate =
    g_strv_length (parts) == 3 && g_str_equal (parts[0], "sides") && g_str_equal (parts[2], "win_rate");

  return is_win_rate ? g_strdup (parts[1]) : NULL;
}

gboolean
fray_statistic_needs_detail (const char *path)
{
  gboolean is_mean_of_measure = g_str_has_prefix (path, "measures.") && g_str_has_suffix (path, ".mean");

  return !is_mean_of_measure && !g_str_has_suffix (path, "_rate");
}

static FrayValue *
summarize (const FrayTotals *totals, gboolean detailed)
{
  FrayValue *result = fray_value_new_map ();

  fray_totals_summarize (totals, result);
  if (detailed)
    fray_totals_detail (totals, 0, result);
  return result;
}

/* Whether @path is a figure of a row, as in fighters.heroes.1.skills.lance.uses, or of a fighter that is made
 * in battle, as in fighters.heroes/wolf.damage. A result has those only if they came up. */
static gboolean
may_come_up (FrayValue *pack, FrayValue *result, const char *path)
{
  static const char *const patterns[] = {
    "^(fighters\\.\\w+\\.\\d+)\\.(skills|items|cards|effects)\\.(\\w+)\\.(uses|damage|healing|kills)$",
    "^(fighters\\.\\w+\\.\\d+)\\.(skills|items|cards)\\.(\\w+)\\.triggers$",
    "^(fighters\\.\\w+\\.\\d+)\\.(effects)\\.(\\w+)\\.uptime$",
    "^(?=(fighters))(fighters)\\.\\w+/(\\w+)\\.(damage|healing|kills|damage_taken|deaths)$",
  };

  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++) {
    g_auto (GStrv) parts = g_regex_split_simple (patterns[i], path, 0, 0);
    FrayValue *parent = NULL;
    if (g_strv_length (parts) > 3 && find_value (result, parts[1], &parent) &&
        fray_value_find (fray_value_get (pack, parts[2]), parts[3]))
      return TRUE;
  }
  return FALSE;
}

char *
fray_statistic_resolve (FrayRules *rules, const FraySimulation *simulation, const char *side,
                        const char *text, gboolean *is_share, GError **error)
{
  FrayValue *pack = fray_rules_get_pack (rules);

  *is_share = TRUE;
  if (g_str_equal (text, "win_rate"))
    return g_strconcat ("sides.", side, ".win_rate", NULL);

  /* One battle shows what a result has. */
  FraySimulation probe = *simulation;
  probe.brief = FALSE;
  g_autoptr (FrayTotals) totals = fray_batch_run (rules, &probe, 0, 1, NULL, error);
  if (!totals)
    return NULL;
  g_autoptr (FrayValue) result = summarize (totals, TRUE);
  const char *const forms[][2] = { { "", "" }, { "measures.", ".mean" }, { "", ".mean" } };
  for (guint i = 0; i < G_N_ELEMENTS (forms); i++) {
    g_autofree char *path = g_strconcat (forms[i][0], text, forms[i][1], NULL);
    if (isnan (fray_statistic_find (result, path)) && !may_come_up (pack, result, path))
      continue;
    *is_share = fray_statistic_read (result, path).is_share;
    return g_steal_pointer (&path);
  }

  g_autofree char *message = fray_statistic_explain_unknown (result, text);
  g_auto (GStrv) parts = g_strsplit (text, ".", 3);
  const char *measure = parts[0] && g_str_equal (parts[0], "measures") ? parts[1] : text;
  if (fray_value_find (fray_value_get (pack, "measures"), measure) &&
      !fray_value_get (fray_value_get (result, "measures"), measure))
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN,
                 _ ("the measure “%s” names a side or a fighter that %s does not have"), measure,
                 simulation->encounter);
  else
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, message);
  return NULL;
}

static const char *
last_key (const char *path)
{
  return strrchr (path, '.') ? strrchr (path, '.') + 1 : path;
}

/* Whether it grows with the number of battles. */
static gboolean
is_count (const char *path)
{
  return fray_word_index ("wins losses draws reached actions battles", last_key (path), -1) >= 0;
}

FrayEstimate
fray_statistic_read (FrayValue *result, const char *path)
{
  double value = fray_statistic_find (result, path), battles = fray_value_get_number (result, "battles", 0);
  FrayEstimate estimate = { isnan (value) ? 0 : value, NAN, (guint64) battles };
  gboolean is_mean = g_str_equal (last_key (path), "mean");
  FrayValue *parent = NULL;

  find_value (result, path, &parent);
  estimate.is_rate = is_mean ? fray_value_get_bool (parent, "share")
                             : g_str_equal (path, "draw_rate") ||
                                 (g_str_has_prefix (path, "sides.") && g_str_has_suffix (path, ".win_rate"));
  estimate.is_share = estimate.is_rate || g_str_has_suffix (path, "_rate") ||
                      g_str_has_suffix (path, ".uptime") || g_str_has_suffix (path, ".health_left.mean");
  if (estimate.is_rate)
    estimate.error = sqrt (estimate.value * (1 - estimate.value) / MAX (battles, 1));
  else if (g_str_equal (last_key (path), "win_rate") && fray_value_get (parent, "interval"))
    estimate.error = (fray_interval_get (parent, 1) - fray_interval_get (parent, 0)) / (2 * FRAY_Z95);
  else if (is_mean && battles > 1)
    estimate.error = fray_value_get_number (parent, "deviation", NAN) / sqrt (battles);
  return estimate;
}

FrayEstimate
fray_statistic_read_totals (const FrayTotals *totals, const char *path, guint64 battles)
{
  g_autoptr (FrayValue) result = summarize (totals, fray_statistic_needs_detail (path));
  FrayEstimate estimate = fray_statistic_read (result, path);

  if (is_count (path) && estimate.battles > 0)
    estimate.value *= (double) battles / (double) estimate.battles;
  return estimate;
}

double
fray_blocks_get_error (const double *values, guint count)
{
  double mean = 0, squares = 0;

  if (count < 2)
    return NAN;
  for (guint i = 0; i < count; i++)
    mean += (values[i] - values[0]) / count;
  for (guint i = 0; i < count; i++)
    squares += (values[i] - values[0] - mean) * (values[i] - values[0] - mean);
  /* Student's t is about this much wider than the normal curve. */
  double widening = 1 + 2.0 / (count - 1);
  return widening * sqrt (squares / (count - 1) / count);
}

static gboolean
has_known_error (const char *path)
{
  return g_str_equal (path, "rounds.mean") || g_str_equal (path, "draw_rate") ||
         (!fray_statistic_needs_detail (path) && !g_str_has_prefix (path, "stages."));
}

gboolean
fray_statistics_measure (FrayRules *rules, const FraySimulation *asked, const GPtrArray *paths, guint64 from,
                         guint64 to, FrayEstimate *estimates, GCancellable *cancellable, GError **error)
{
  g_autofree double *by_block = g_new0 (double, (gsize) paths->len *FRAY_BLOCKS);
  g_autoptr (FrayTotals) all = NULL;
  FraySimulation simulation = *asked;
  guint blocks = 1;

  simulation.brief = TRUE;
  for (guint i = 0; i < paths->len; i++) {
    simulation.brief &= !fray_statistic_needs_detail (paths->pdata[i]);
    if (!has_known_error (paths->pdata[i]))
      blocks = MIN (to - from, FRAY_BLOCKS);
  }
  for (guint block = 0; block < blocks; block++) {
    g_autoptr (FrayTotals) totals =
      fray_batch_run (rules, &simulation, from + (to - from) * block / blocks,
                      from + (to - from) * (block + 1) / blocks, cancellable, error);
    if (!totals)
      return FALSE;
    for (gsize i = 0; blocks > 1 && i < paths->len; i++)
      by_block[i * FRAY_BLOCKS + block] =
        fray_statistic_read_totals (totals, paths->pdata[i], asked->battles).value;
    if (all)
      fray_totals_add (all, totals);
    else
      all = g_steal_pointer (&totals);
  }
  for (gsize i = 0; i < paths->len; i++) {
    estimates[i] = fray_statistic_read_totals (all, paths->pdata[i], asked->battles);
    if (!has_known_error (paths->pdata[i]))
      estimates[i].error = fray_blocks_get_error (by_block + i * FRAY_BLOCKS, blocks);
  }
  return TRUE;
}
