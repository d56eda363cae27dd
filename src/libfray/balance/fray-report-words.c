/* The names in a report, and its finding. */
#include "balance/fray-audit.h"
#include "balance/fray-caveats.h"
#include "balance/fray-lab.h"
#include "balance/fray-report-campaign.h"
#include "balance/fray-report-private.h"
#include "balance/fray-statistic-names.h"
#include "balance/fray-totals.h"

#include <glib/gi18n.h>
#include <math.h>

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

/* Its own name or its template's. Where several share that, a number and the side tell them apart. */
char *
fray_report_name_fighter (FrayValue *result, FrayValue *pack, FrayValue *fighter)
{
  FrayValue *template = fray_value_get (fighter, "template"), *side = fray_value_get (fighter, "side");
  guint number = 0, on_its_side = 0, elsewhere = 0;

  if (!pack)
    return g_strdup (fray_value_get_string (fighter, "id"));
  if (!template)
    return g_strdup (_ ("Nobody"));
  /* The id of one that entered is such as heroes.2. */
  const char *dot = strchr (fray_value_get_string (fighter, "id"), '.');
  FrayValue *entrants = fray_encounter_find_entrants (pack, fray_value_get_string (result, "encounter"),
                                                      fray_value_string (side));
  FrayValue *own =
    dot ? fray_value_get (fray_value_at (entrants, g_ascii_strtoull (dot + 1, NULL, 10) - 1), "name") : NULL;
  if (fray_value_text (own, NULL))
    return g_strdup (fray_value_text (own, NULL));

  FRAY_VALUE_EACH (other, fray_value_get (result, "fighters")) {
    if (g_strcmp0 (fray_value_get_string (other, "template"), fray_value_string (template)) != 0)
      continue;
    if (fray_value_equal (fray_value_get (other, "side"), side))
      on_its_side++;
    else
      elsewhere++;
    if (other == fighter)
      number = on_its_side;
  }
  const char *name = fray_report_name_row (pack, "fighters", fray_value_string (template));
  g_autofree char *numbered = on_its_side > 1 ? g_strdup_printf ("%s %u", name, number) : g_strdup (name);
  if (elsewhere == 0)
    return g_steal_pointer (&numbered);
  return g_strdup_printf (_ ("%s (%s)"), numbered,
                          fray_report_name_side (result, pack, fray_value_string (side)));
}

char *
fray_report_name_subject (FrayValue *result, FrayValue *pack)
{
  const char *statistic = fray_value_get_string (result, "statistic");

  if (statistic)
    return fray_statistic_name (pack, fray_value_get_string (result, "encounter"), statistic);
  return g_strdup_printf (_ ("Win rate of %s"),
                          fray_report_name_side (result, pack, fray_value_get_string (result, "side")));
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

double
fray_report_get_number (FrayValue *figure)
{
  static const char *const keys[] = { "difference", "win_rate", "mean" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (fray_value_get (figure, keys[i]))
      return fray_value_get_number (figure, keys[i], 0);
  return fray_value_get_number (figure, "value", 0);
}

gboolean
fray_report_is_share (FrayValue *figure)
{
  return !fray_value_get (figure, "share") || fray_value_get_bool (figure, "share");
}

gboolean
fray_report_stands_out (FrayValue *figure)
{
  return fray_interval_get (figure, 0) > 0 || fray_interval_get (figure, 1) < 0;
}

FrayValue *
fray_report_figure (FrayValue *result, FrayValue *entry)
{
  if (fray_value_get (entry, "estimate"))
    return fray_value_get (entry, "estimate");
  if (fray_value_get (entry, "sides"))
    return fray_value_find (fray_value_get (entry, "sides"), fray_value_get_string (result, "side"));
  return entry;
}

/* Of a figure that is no share. */
static char *
show_amount (FrayValue *figure)
{
  double number = fray_report_get_number (figure);
  const char *sign = fray_value_get (figure, "difference") && number >= 0 ? "+" : "";
  g_autofree char *shown = fray_report_mean (number);
  g_autofree char *low = fray_report_mean (fray_interval_get (figure, 0));
  g_autofree char *high = fray_report_mean (fray_interval_get (figure, 1));

  if (g_str_equal (low, high))
    return g_strconcat (sign, shown, NULL);
  return g_strdup_printf (_ ("%s%s (%s to %s)"), sign, shown, low, high);
}

char *
fray_report_estimate (FrayValue *map)
{
  double low = 100 * fray_interval_get (map, 0), high = 100 * fray_interval_get (map, 1);
  double percent = 100 * fray_report_get_number (map);
  int decimals = high - low < 0.5 ? 2 : 1;

  if (!fray_report_is_share (map))
    return show_amount (map);
  if (!fray_value_get (map, "interval"))
    return g_strdup_printf (_ ("%.1f%%"), percent);
  if (fray_value_get (map, "difference"))
    return g_strdup_printf (_ ("%+.*f points (%+.*f to %+.*f)"), decimals, percent, decimals, low, decimals,
                            high);
  return g_strdup_printf (_ ("%.*f%% (%.*f to %.*f)"), decimals, percent, decimals, low, decimals, high);
}

char *
fray_report_mean (double mean)
{
  gboolean extreme = mean != 0 && (fabs (mean) < 0.005 || fabs (mean) >= 1e15);
  return g_strdup_printf (extreme ? "%.3g" : "%.2f", mean);
}

FrayValue *
fray_report_weight (FrayValue *stat)
{
  FrayValue *estimate = fray_value_new_map ();

  fray_value_add (estimate, "difference", fray_value_ref (fray_value_get (stat, "weight")));
  fray_value_add (estimate, "interval", fray_value_ref (fray_value_get (stat, "weight_interval")));
  fray_value_add (estimate, "share", fray_value_ref (fray_value_get (stat, "share")));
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
describe_encounter (GString *text, FrayValue *result, FrayValue *pack)
{
  FrayValue *sides = fray_value_get (result, "sides");
  const char *first =
    fray_value_get (result, "side") ? fray_value_get_string (result, "side") : fray_value_key_at (sides, 0);
  g_autofree char *rate = fray_report_estimate (fray_value_get (sides, first));
  double battles = fray_value_get_number (result, "battles", 0);

  g_string_append_printf (text, _ ("Win rate of %s: %s\n"), fray_report_name_side (result, pack, first),
                          rate);
  g_string_append_printf (text,
                          _ ("A battle takes %.2f rounds and %.2f actions on average; %.2f%% are draws.\n"),
                          fray_value_get_number (fray_value_get (result, "rounds"), "mean", 0),
                          fray_value_get_number (result, "actions", 0) / MAX (battles, 1),
                          100 * fray_value_get_number (result, "draw_rate", 0));
}

static void
describe_simulation (GString *text, FrayValue *result, FrayValue *pack)
{
  FrayValue *unused = fray_value_get (result, "unused_skills");

  if (fray_value_get (result, "estimate")) {
    g_autofree char *subject = fray_report_name_subject (result, pack);
    g_autofree char *estimate = fray_report_estimate (fray_value_get (result, "estimate"));
    g_string_append_printf (text, _ ("%s: %s"), subject, estimate);
    g_string_append_c (text, '\n');
  }
  if (fray_value_get (result, "stages"))
    fray_report_describe_campaign (text, result, pack);
  else
    describe_encounter (text, result, pack);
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
describe_comparison (GString *text, FrayValue *result, FrayValue *pack)
{
  FrayValue *change = fray_value_get (result, "change"),
            *entry = change ? change : fray_report_figure (result, result);
  guint edits = fray_value_length (fray_value_get (result, "edits"));
  g_autofree char *subject = fray_report_name_subject (result, pack);
  g_autofree char *estimate = fray_report_estimate (entry);

  if (fray_value_get_bool (result, "unread")) {
    g_string_append (text, _ ("The versions do not differ in anything that this encounter reads\n"));
    return;
  }
  if (change)
    g_string_append_printf (text, _ ("“%s” moves by %s\n"), subject, estimate);
  else
    g_string_append_printf (text, _ ("The win rate of %s moves by %s\n"),
                            fray_report_name_side (result, pack, fray_value_get_string (result, "side")),
                            estimate);
  if (fray_report_stands_out (entry))
    g_string_append (text, _ ("That is more than luck explains.\n"));
  else if (!change &&
           fray_value_get_number (entry, "gained", 0) + fray_value_get_number (entry, "lost", 0) == 0)
    g_string_append (text, _ ("It won the very same battles in both.\n"));
  else
    g_string_append (text, _ ("Luck alone could explain that.\n"));
  g_string_append_printf (
    text, ngettext ("The versions differ by %u edit.\n", "The versions differ by %u edits.\n", edits), edits);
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
    if (!chief && fray_report_stands_out (stat))
      chief = stat;
  if (chief) {
    g_autofree char *name = fray_report_name_path (result, pack, fray_value_get_string (chief, "path"));
    g_autofree char *from = fray_report_name_value (result, pack, fray_value_get (chief, "from"));
    g_autofree char *to = fray_report_name_value (result, pack, fray_value_get (chief, "to"));
    g_string_append_printf (text, _ ("%s matters most, going from %s to %s\n"), name, from, to);
  } else {
    g_string_append (text, _ ("No stat makes more of a difference than luck explains\n"));
  }
  if (fray_value_get (result, "statistic")) {
    g_autofree char *subject = fray_report_name_subject (result, pack);
    g_string_append_printf (
      text, _ ("A weight is how far “%s” moves when a value goes from %g%% below itself to as much above.\n"),
      subject, 100 * fray_value_get_number (result, "step", 0));
    return;
  }
  g_string_append_printf (
    text,
    _ (
      "A weight is how many points the win rate of %s moves when a value goes from %g%% below itself to as much above.\n"),
    side, 100 * fray_value_get_number (result, "step", 0));
}

static char *
name_cell (FrayValue *result, FrayValue *pack, FrayValue *cell)
{
  FrayValue *values = fray_value_get (cell, "values");
  g_autofree char *first = fray_report_name_value (result, pack, fray_value_at (values, 0));
  g_autofree char *second = fray_report_name_value (result, pack, fray_value_at (values, 1));

  if (fray_report_is (result, "matrix"))
    return g_strdup_printf (_ ("%s against %s"), first, second);
  g_autofree char *down = fray_report_name_axis (result, pack, 0);
  if (fray_value_length (values) == 1)
    return g_strdup_printf (_ ("%s at %s"), down, first);
  g_autofree char *across = fray_report_name_axis (result, pack, 1);
  return g_strdup_printf (_ ("%s at %s and %s at %s"), down, first, across, second);
}

static void
describe_cells (GString *text, FrayValue *result, FrayValue *pack)
{
  FrayValue *cells = fray_value_get (result, "cells"),
            *ends[] = { fray_value_at (cells, 0), fray_value_at (cells, 0) };
  g_autofree char *subject = fray_report_name_subject (result, pack);

  g_string_append_printf (text, ngettext ("%s in %u case\n", "%s in %u cases\n", fray_value_length (cells)),
                          subject, fray_value_length (cells));
  FRAY_VALUE_EACH (cell, cells) {
    double number = fray_report_get_number (fray_report_figure (result, cell));
    if (number < fray_report_get_number (fray_report_figure (result, ends[0])))
      ends[0] = cell;
    if (number > fray_report_get_number (fray_report_figure (result, ends[1])))
      ends[1] = cell;
  }
  for (guint i = 0; ends[0] != ends[1] && i < 2; i++) {
    g_autofree char *name = name_cell (result, pack, ends[i]);
    g_autofree char *estimate = fray_report_estimate (fray_report_figure (result, ends[i]));
    g_string_append_printf (
      text, i ? _ ("The highest is %s, with %s.\n") : _ ("The lowest is %s, with %s.\n"), estimate, name);
  }
}

/* Takes @text. */
static char *
end_with_caveats (GString *text, FrayValue *result)
{
  g_autofree char *caveats = fray_caveats_summarize (result);

  if (caveats)
    g_string_append_printf (text, "\n%s", caveats);
  return g_string_free (text, FALSE);
}

char *
fray_report_headline (FrayValue *result, FrayValue *pack)
{
  GString *text = g_string_new (NULL);
  const char *id = fray_value_get_string (result, "side"), *side = fray_report_name_side (result, pack, id);

  if (fray_report_is (result, "overview")) {
    fray_overview_describe (text, result, pack);
    return end_with_caveats (text, result);
  }
  if (fray_report_is (result, "simulate")) {
    describe_simulation (text, result, pack);
  } else if (fray_report_is (result, "tune")) {
    fray_tune_describe (text, result, pack);
  } else if (fray_report_is (result, "audit")) {
    fray_audit_describe (text, result, pack);
  } else if (fray_report_is (result, "line-ups")) {
    fray_line_ups_describe (text, result, pack);
  } else if (fray_report_is (result, "compare")) {
    describe_comparison (text, result, pack);
  } else if (fray_report_is (result, "stats")) {
    describe_weights (text, result, pack, side);
  } else {
    describe_cells (text, result, pack);
  }
  g_string_append_printf (
    text,
    fray_report_is (result, "simulate") ? _ ("%s: %.0f battles from seed %s. Intervals are 95%%.")
                                        : _ ("%s: %.0f battles each, from seed %s. Intervals are 95%%."),
    fray_encounter_name (pack, fray_value_get_string (result, "encounter")),
    fray_value_get_number (result, "battles", 0), fray_value_get_string (result, "seed"));
  return end_with_caveats (text, result);
}
