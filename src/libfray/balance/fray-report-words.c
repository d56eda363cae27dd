/* The names in a report, and its finding. */
#include "balance/fray-audit.h"
#include "balance/fray-lab.h"
#include "balance/fray-report.h"
#include "balance/fray-totals.h"

#include <glib/gi18n.h>

gboolean
fray_report_is (FrayValue *result, const char *report)
{
  return g_strcmp0 (fray_value_get_string (result, "report"), report) == 0;
}

static const char *
name_or_id (FrayValue *row, const char *id)
{
  if (fray_value_get (row, "name"))
    return fray_value_name (row);
  return id ? id : "";
}

const char *
fray_report_name_row (FrayValue *pack, const char *table, const char *id)
{
  return name_or_id (fray_value_find (fray_value_get (pack, table), id), id);
}

const char *
fray_report_name_side (FrayValue *result, FrayValue *pack, const char *id)
{
  return name_or_id (fray_tunables_find_side (pack, fray_value_get_string (result, "encounter"), id), id);
}

char *
fray_report_name_fighter (FrayValue *pack, FrayValue *fighter)
{
  const char *id = fray_value_get_string (fighter, "id"),
             *template = fray_value_get_string (fighter, "template");

  if (!pack)
    return g_strdup (id);
  if (!template)
    return g_strdup (_ ("Nobody"));
  return g_strdup_printf (_ ("%s (%s)"), fray_report_name_row (pack, "fighters", template), id);
}

char *
fray_report_name_path (FrayValue *result, FrayValue *pack, const char *path)
{
  g_autoptr (FrayValue) tunables =
    fray_tunables_list (pack, fray_value_get_string (result, "encounter"), fray_report_is (result, "stats"));
  return g_strdup (name_or_id (fray_value_find (tunables, path), path));
}

char *
fray_report_name_axis (FrayValue *result, FrayValue *pack, guint index)
{
  FrayValue *axis = fray_value_at (fray_value_get (result, "axes"), index);

  if (fray_value_get (axis, "side"))
    return g_strdup (fray_report_name_side (result, pack, fray_value_get_string (axis, "side")));
  return fray_report_name_path (result, pack, fray_value_get_string (axis, "path"));
}

char *
fray_report_name_value (FrayValue *result, FrayValue *pack, FrayValue *value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (!fray_value_string (value))
    return g_strdup (fray_number_format (fray_value_number (value, 0), digits));
  return g_strdup (fray_report_name_row (fray_report_is (result, "matrix") ? pack : NULL, "fighters",
                                         fray_value_string (value)));
}

char *
fray_report_estimate (FrayValue *map)
{
  double low = 100 * fray_interval_get (map, 0), high = 100 * fray_interval_get (map, 1);
  int decimals = high - low < 0.5 ? 2 : 1;

  if (fray_value_get (map, "difference"))
    return g_strdup_printf (_ ("%+.*f points (%+.*f to %+.*f)"), decimals,
                            100 * fray_value_get_number (map, "difference", 0), decimals, low, decimals,
                            high);
  return g_strdup_printf (_ ("%.*f%% (%.*f to %.*f)"), decimals,
                          100 * fray_value_get_number (map, "win_rate", 0), decimals, low, decimals, high);
}

char *
fray_report_mean (double mean)
{
  gboolean extreme = mean != 0 && (mean < 0.005 || mean >= 1e15);
  return g_strdup_printf (extreme ? "%.3g" : "%.2f", mean);
}

FrayValue *
fray_report_weight (FrayValue *stat)
{
  FrayValue *estimate = fray_value_new_map ();

  fray_value_add (estimate, "difference", fray_value_ref (fray_value_get (stat, "weight")));
  fray_value_add (estimate, "interval", fray_value_ref (fray_value_get (stat, "weight_interval")));
  return estimate;
}

const char *
fray_report_caveat (FrayValue *result, FrayValue *pack)
{
  if (!pack || !fray_report_is (result, "simulate"))
    return NULL;
  FRAY_VALUE_EACH (stat, fray_value_get (pack, "stats"))
    if (fray_value_get_bool (stat, "health"))
      return NULL;
  return _ ("Damage and healing are 0 because no stat is marked as “health”.\n");
}

static void
describe_simulation (GString *text, FrayValue *result, FrayValue *pack)
{
  FrayValue *sides = fray_value_get (result, "sides"), *unused = fray_value_get (result, "unused_skills");
  const char *first = fray_value_key_at (sides, 0);
  g_autofree char *rate = fray_report_estimate (fray_value_at (sides, 0));
  double battles = fray_value_get_number (result, "battles", 0);

  g_string_append_printf (text, _ ("Win rate of %s: %s\n"), fray_report_name_side (result, pack, first),
                          rate);
  g_string_append_printf (text,
                          _ ("A battle takes %.2f rounds and %.2f actions on average; %.2f%% are draws.\n"),
                          fray_value_get_number (fray_value_get (result, "rounds"), "mean", 0),
                          fray_value_get_number (result, "actions", 0) / MAX (battles, 1),
                          100 * fray_value_get_number (result, "draw_rate", 0));
  if (fray_value_get (result, "target_error") && !fray_value_get_bool (result, "target_error_met"))
    g_string_append (text, _ ("The battles ran out before the target error was met.\n"));
  if (fray_report_caveat (result, pack))
    g_string_append (text, fray_report_caveat (result, pack));
  if (fray_value_length (unused) > 0)
    g_string_append_printf (
      text,
      ngettext ("%u skill was never used.\n", "%u skills were never used.\n", fray_value_length (unused)),
      fray_value_length (unused));
}

static void
describe_tuning (GString *text, FrayValue *result, FrayValue *pack, const char *side)
{
  const char *outcome = fray_value_get_string (result, "outcome");
  FrayValue *check = fray_value_get (result, "confirmation");
  g_autofree char *name = fray_report_name_path (result, pack, fray_value_get_string (result, "path"));
  g_autofree char *value = fray_report_name_value (result, pack, fray_value_get (result, "value"));
  g_autofree char *rate = fray_report_estimate (check);
  double target = 100 * fray_value_get_number (result, "target", 0);
  double tolerance = 100 * fray_value_get_number (result, "tolerance", 0);

  if (strcmp (outcome, "reached") == 0)
    g_string_append_printf (text, _ ("Set %s to %s for a win rate of %g%% ± %g\n"), name, value, target,
                            tolerance);
  else if (strcmp (outcome, "out_of_range") == 0)
    g_string_append_printf (text, _ ("No value that was tried reaches %g%%\nThe nearest is %s at %s.\n"),
                            target, name, value);
  else if (fray_value_get_bool (result, "too_few_battles"))
    g_string_append_printf (
      text,
      _ (
        "No value was confirmed to give %g%% ± %g\nThe battles were too few to tell whether %s at %s does. Ask for more, or for a wider tolerance.\n"),
      target, tolerance, name, value);
  else
    g_string_append_printf (
      text,
      _ ("No value was confirmed to give %g%% ± %g\nThe win rate seems to jump past it near %s at %s.\n"),
      target, tolerance, name, value);
  g_string_append_printf (text, _ ("There, the win rate of %s is %s over %.0f battles on fresh seeds.\n"),
                          side, rate, fray_value_get_number (check, "battles", 0));
}

static gboolean
stands_out (FrayValue *difference)
{
  return fray_interval_get (difference, 0) > 0 || fray_interval_get (difference, 1) < 0;
}

static void
describe_comparison (GString *text, FrayValue *result, const char *side)
{
  FrayValue *entry =
    fray_value_find (fray_value_get (result, "sides"), fray_value_get_string (result, "side"));
  g_autofree char *change = fray_report_estimate (entry);

  if (fray_value_get_bool (result, "unread")) {
    g_string_append (text, _ ("The versions do not differ in anything that this encounter reads\n"));
    return;
  }
  g_string_append_printf (text, _ ("The win rate of %s moves by %s\n"), side, change);
  if (stands_out (entry))
    g_string_append (text, _ ("That is more than luck explains.\n"));
  else if (fray_value_get_number (entry, "gained", 0) + fray_value_get_number (entry, "lost", 0) == 0)
    g_string_append (text, _ ("It won the very same battles in both.\n"));
  else
    g_string_append (text, _ ("Luck alone could explain that.\n"));
}

static void
describe_weights (GString *text, FrayValue *result, FrayValue *pack, const char *side)
{
  FrayValue *stats = fray_value_get (result, "stats"), *chief = NULL;

  if (fray_value_length (stats) == 0) {
    g_string_append (text, _ ("No fighter of this encounter has a stat to weigh\n"));
    return;
  }
  FRAY_VALUE_EACH (stat, stats)
    if (!chief && stands_out (stat))
      chief = stat;
  if (chief) {
    g_autofree char *name = fray_report_name_path (result, pack, fray_value_get_string (chief, "path"));
    g_autofree char *from = fray_report_name_value (result, pack, fray_value_get (chief, "from"));
    g_autofree char *to = fray_report_name_value (result, pack, fray_value_get (chief, "to"));
    g_string_append_printf (text, _ ("%s matters most, going from %s to %s\n"), name, from, to);
  } else {
    g_string_append (text, _ ("No stat moves the win rate by more than luck explains\n"));
  }
  g_string_append_printf (
    text,
    _ (
      "A weight is how many points the win rate of %s moves when a value goes from %g%% below itself to as much above.\n"),
    side, 100 * fray_value_get_number (result, "step", 0));
}

char *
fray_report_headline (FrayValue *result, FrayValue *pack)
{
  GString *text = g_string_new (NULL);
  const char *id = fray_value_get_string (result, "side"), *side = fray_report_name_side (result, pack, id);

  if (fray_report_is (result, "simulate")) {
    describe_simulation (text, result, pack);
  } else if (fray_report_is (result, "tune")) {
    describe_tuning (text, result, pack, side);
  } else if (fray_report_is (result, "audit")) {
    fray_audit_describe (text, result, pack);
  } else if (fray_report_is (result, "line-ups")) {
    fray_line_ups_describe (text, result, pack);
  } else if (fray_report_is (result, "compare")) {
    describe_comparison (text, result, side);
  } else if (fray_report_is (result, "stats")) {
    describe_weights (text, result, pack, side);
  } else {
    g_string_append_printf (text, _ ("The win rate of %s in %u cases\n"), side,
                            fray_value_length (fray_value_get (result, "cells")));
  }
  g_string_append_printf (
    text,
    fray_report_is (result, "simulate") ? _ ("%s: %.0f battles from seed %s. Intervals are 95%%.")
                                        : _ ("%s: %.0f battles each, from seed %s. Intervals are 95%%."),
    fray_report_name_row (pack, "encounters", fray_value_get_string (result, "encounter")),
    fray_value_get_number (result, "battles", 0), fray_value_get_string (result, "seed"));
  return g_string_free (text, FALSE);
}
