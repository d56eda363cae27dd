/* A result as tables. */
#include "balance/fray-audit.h"
#include "balance/fray-caveats.h"
#include "balance/fray-lab.h"
#include "balance/fray-report-campaign.h"
#include "balance/fray-report-private.h"
#include "balance/fray-statistic-names.h"
#include "base/fray-json.h"
#include "model/fray-route.h"
#include "schema/fray-campaign-stages.h"

#include <glib/gi18n.h>

static void
tabulate_fighters (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  static const char *const kinds[] = { "skills", "items", "cards", "effects", "terrain" };
  FrayFigures *fighters =
    fray_figures_add (tables, "fighters", _ ("Fighters, in an average battle"),
                      pack ? "fighter damage healing damage_taken kills deaths"
                           : "fighter template damage healing damage_taken kills deaths");
  FrayFigures *skills = fray_figures_add (tables, "skills", _ ("What they use, in an average battle"),
                                          pack ? "fighter row uses damage healing kills triggers"
                                               : "fighter table row uses damage healing kills triggers");
  FrayFigures *effects =
    fray_figures_add (tables, "effects", _ ("Effects, by who has them"), "fighter effect uses uptime");
  FrayFigures *unused = fray_figures_add (tables, "unused", _ ("Skills never used"), "fighter skill");

  FRAY_VALUE_EACH (fighter, fray_value_get (result, "fighters")) {
    g_autofree char *name = fray_report_name_fighter (result, pack, fighter);
    fray_figures_put_text (fighters, name);
    fray_figures_put_rest (fighters, fighter);
    for (guint k = 0; k < G_N_ELEMENTS (kinds); k++) {
      FRAY_VALUE_EACH (row, fray_value_get (fighter, kinds[k])) {
        const char *what = fray_report_name_row (pack, kinds[k], fray_value_get_string (row, "id"));
        gboolean is_effect = fray_value_get (row, "uptime") != NULL;
        if (is_effect && fray_value_get_number (row, "uses", 0) > 0) {
          fray_figures_put_text (effects, name);
          fray_figures_put_text (effects, what);
          fray_figures_put_rest (effects, row);
        }
        /* An effect's damage is its source's, whereas its uses are its holder's. */
        if (is_effect &&
            fray_value_get_number (row, "damage", 0) + fray_value_get_number (row, "healing", 0) == 0)
          continue;
        fray_figures_put_text (skills, name);
        if (!pack)
          fray_figures_put_text (skills, kinds[k]);
        fray_figures_put_text (skills, what);
        fray_figures_put (skills, is_effect ? NULL : fray_value_get (row, "uses"));
        fray_figures_put_rest (skills, row);
      }
    }
    FRAY_VALUE_EACH (idle, fray_value_get (result, "unused_skills")) {
      if (!fray_value_equal (fray_value_get (idle, "fighter"), fray_value_get (fighter, "id")))
        continue;
      fray_figures_put_text (unused, name);
      fray_figures_put_text (unused,
                             fray_report_name_row (pack, "skills", fray_value_get_string (idle, "skill")));
    }
  }
}

static void
tabulate_measures (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  FrayValue *measures = fray_value_get (result, "measures");

  if (!measures)
    return;
  FrayFigures *means =
    fray_figures_add (tables, "measures", _ ("Measures"), "measure mean low high min median max");
  FrayFigures *bars = fray_figures_add (tables, "histograms", NULL, "measure from to battles seed");
  FRAY_VALUE_EACH (measure, measures) {
    const char *name = fray_report_name_row (pack, "measures", fray_value_key_at (measures, measure_index));
    fray_figures_put_text (means, name);
    fray_figures_put_estimate (means, measure);
    fray_figures_put_rest (means, fray_report_is_share (measure) ? NULL : measure);
    FRAY_VALUE_EACH (bar, fray_value_get (measure, "histogram")) {
      fray_figures_put_text (bars, name);
      fray_figures_put_rest (bars, bar);
    }
  }
}

static void
tabulate_simulation (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  FrayValue *all = fray_value_get (result, "sides"), *notables = fray_value_get (result, "notable");
  FrayFigures *sides =
    fray_figures_add (tables, "sides", _ ("Sides"), "side wins win_rate low high health_left");

  fray_report_tabulate_campaign (tables, result, pack);
  tabulate_measures (tables, result, pack);
  tabulate_fighters (tables, result, pack);
  /* Those with no title are the charts' figures, and only for CSV. */
  FrayFigures *notable = fray_figures_add (
    tables, "notable", pack ? NULL : _ ("Battles to look at, with “run --seed”"), "battle rounds seed");
  FrayFigures *rounds = fray_figures_add (tables, "rounds", NULL, "rounds battles seed");
  FrayFigures *health = fray_figures_add (tables, "health", NULL, "side from to battles seed");
  FRAY_VALUE_EACH (side, all) {
    const char *name = fray_report_name_side (result, pack, fray_value_key_at (all, side_index));
    fray_figures_put_text (sides, name);
    fray_figures_put_rest (sides, side);
    FRAY_VALUE_EACH (bar, fray_value_get (fray_value_get (side, "health_left"), "histogram")) {
      fray_figures_put_text (health, name);
      fray_figures_put_rest (health, bar);
    }
  }
  FRAY_VALUE_EACH (battle, notables) {
    fray_figures_put_text (notable, fray_value_key_at (notables, battle_index));
    fray_figures_put_rest (notable, battle);
  }
  FRAY_VALUE_EACH (bar, fray_value_get (fray_value_get (result, "rounds"), "histogram")) {
    fray_figures_put (rounds, fray_value_get (bar, "from"));
    fray_figures_put_rest (rounds, bar);
  }
}

static void
tabulate_cells (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  FrayFigures *cells =
    fray_figures_add (tables, "cells", _ ("Cases"),
                      fray_value_get (result, "statistic") ? "draw_rate mean_rounds estimate low high"
                                                           : "draw_rate mean_rounds wins win_rate low high");

  for (guint i = 0; i < fray_value_length (fray_value_get (result, "axes")); i++) {
    g_autofree char *name = fray_report_name_axis (result, pack, i);
    fray_figures_insert_column (cells, i, name, name, 't');
  }
  FRAY_VALUE_EACH (cell, fray_value_get (result, "cells")) {
    FRAY_VALUE_EACH (value, fray_value_get (cell, "values")) {
      g_autofree char *name = fray_report_name_value (result, pack, value);
      fray_figures_put_text (cells, name);
    }
    fray_figures_put (cells, fray_value_get (cell, "draw_rate"));
    fray_figures_put (cells, fray_value_get (fray_value_get (cell, "rounds"), "mean"));
    if (fray_value_get (result, "statistic"))
      fray_figures_put_estimate (cells, fray_report_figure (result, cell));
    else
      fray_figures_put_rest (cells, fray_report_figure (result, cell));
  }
}

/* By its name among @tunables, or else by its path. */
static void
put_tunable (FrayFigures *figures, FrayValue *tunables, FrayValue *stat)
{
  const char *path = fray_value_get_string (stat, "path");
  FrayValue *tunable = fray_value_find (tunables, path);

  fray_figures_put_text (figures, tunable ? fray_value_name (tunable) : path);
}

static const char *
explain_skip (const char *reason)
{
  if (g_strcmp0 (reason, "unread") == 0)
    return _ ("This encounter never reads it");
  if (g_strcmp0 (reason, "zero") == 0)
    return _ ("A share of 0 is no change");
  return _ ("Its limits leave it no room");
}

static void
tabulate_weights (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  FrayFigures *stats = fray_figures_add (
    tables, "stats", _ ("Stats"), "path value from to difference difference_low difference_high weight");
  FrayFigures *skipped = fray_figures_add (tables, "skipped", _ ("Not weighed"), "path value reason");
  g_autoptr (FrayValue) tunables =
    fray_tunables_list (pack, fray_value_get_string (result, "encounter"), TRUE);

  FRAY_VALUE_EACH (stat, fray_value_get (result, "stats")) {
    put_tunable (stats, tunables, stat);
    fray_figures_put (stats, fray_value_get (stat, "value"));
    fray_figures_put (stats, fray_value_get (stat, "from"));
    fray_figures_put (stats, fray_value_get (stat, "to"));
    fray_figures_put_estimate (stats, stat);
    if (fray_report_is_share (stat))
      fray_figures_put_rest (stats, stat);
    else
      fray_figures_put_amount (stats, fray_value_get (stat, "weight"), FALSE);
  }
  FRAY_VALUE_EACH (stat, fray_value_get (result, "skipped")) {
    put_tunable (skipped, tunables, stat);
    fray_figures_put (skipped, fray_value_get (stat, "value"));
    fray_figures_put_text (skipped, explain_skip (fray_value_get_string (stat, "reason")));
  }
}

static FrayValue *
win_rate_of (FrayValue *simulation, const char *side)
{
  return fray_value_get (fray_value_get (fray_value_get (simulation, "sides"), side), "win_rate");
}

#define LONGEST_SHOWN 160 /* Characters. */

/* One side of an edit, which may be NULL. */
static void
put_edited (FrayFigures *figures, FrayValue *value)
{
  g_autoptr (GString) text = g_string_new (value ? fray_value_string (value) : "—");

  if (fray_value_string (fray_value_at (value, 0)) && fray_value_kind (value) == FRAY_VALUE_LIST) {
    FRAY_VALUE_EACH (line, value)
      g_string_append_printf (text, "%s%s", line_index ? _ ("; ") : "",
                              fray_value_string (line) ? fray_value_string (line) : "…");
  } else if (fray_value_get (value, "id")) {
    g_string_append (text, fray_value_name (value));
  } else if (value && !fray_value_string (value)) {
    g_autofree char *json = fray_json_write_line (value);
    g_string_append (text, json);
  }
  if (g_utf8_strlen (text->str, -1) > LONGEST_SHOWN) {
    g_string_truncate (text, g_utf8_offset_to_pointer (text->str, LONGEST_SHOWN) - text->str);
    g_string_append (text, "…");
  }
  fray_figures_put_text (figures, g_strstrip (g_strdelimit (text->str, "\n", ' ')));
}

void
fray_edits_tabulate (GPtrArray *tables, FrayValue *edits, FrayValue *pack)
{
  FrayFigures *figures = fray_figures_add (tables, "edits", _ ("Edits"), "edit old new");
  g_autoptr (GHashTable) cache = fray_route_cache_new ();

  FRAY_VALUE_EACH (edit, edits) {
    const char *path = fray_value_get_string (edit, "path");
    g_autofree char *route = pack ? fray_route_from_path (pack, path, cache) : NULL;
    g_autofree char *name = pack ? fray_route_describe (pack, route) : g_strdup (path);
    fray_figures_put_text (figures, name);
    put_edited (figures, fray_value_get (edit, "before"));
    put_edited (figures, fray_value_get (edit, "after"));
  }
}

static void
tabulate_change (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  FrayValue *change = fray_value_get (result, "change");
  FrayFigures *figures = fray_figures_add (
    tables, "change", _ ("Statistic"), "statistic before after difference difference_low difference_high");
  g_autofree char *name = fray_report_name_subject (result, pack);

  fray_figures_put_text (figures, name);
  fray_figures_put_amount (figures, fray_value_get (change, "before"), fray_report_is_share (change));
  fray_figures_put_amount (figures, fray_value_get (change, "after"), fray_report_is_share (change));
  fray_figures_put_estimate (figures, change);
}

static void
tabulate_comparison (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  FrayValue *sides = fray_value_get (result, "sides");
  FrayFigures *rates = fray_figures_add (tables, "sides", _ ("Win rates"),
                                         "side before after difference difference_low difference_high");

  FRAY_VALUE_EACH (side, sides) {
    const char *id = fray_value_key_at (sides, side_index);
    fray_figures_put_text (rates, fray_report_name_side (result, pack, id));
    fray_figures_put (rates, win_rate_of (fray_value_get (result, "before"), id));
    fray_figures_put (rates, win_rate_of (fray_value_get (result, "after"), id));
    fray_figures_put_rest (rates, side);
  }
}

/* Of an overview, a line for each fight that has any. */
static void
tabulate_caveats (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  FrayFigures *figures = NULL;

  FRAY_VALUE_EACH (caveat, fray_value_get (result, "caveats")) {
    if (!figures)
      figures = fray_figures_add (tables, "caveats", _ ("Caveats"), "place reason");
    fray_figures_put (figures, fray_value_get (caveat, pack ? "name" : "path"));
    fray_figures_put (figures, fray_value_get (caveat, "text"));
  }
  FRAY_VALUE_EACH (entry, fray_value_get (result, "encounters")) {
    g_autofree char *summary = fray_caveats_summarize (fray_value_get (entry, "result"));
    if (!summary)
      continue;
    if (!figures)
      figures = fray_figures_add (tables, "caveats", _ ("Caveats"), "place reason");
    fray_figures_put_text (figures, fray_encounter_name (pack, fray_value_get_string (entry, "id")));
    fray_figures_put_text (figures, summary);
  }
}

GPtrArray *
fray_report_tables (FrayValue *result, FrayValue *pack)
{
  GPtrArray *tables = fray_figures_list_new ();

  if (fray_report_is (result, "simulate")) {
    tabulate_simulation (tables, result, pack);
  } else if (fray_report_is (result, "audit")) {
    fray_audit_tabulate (tables, result, pack);
  } else if (fray_report_is (result, "line-ups")) {
    fray_line_ups_tabulate (tables, result, pack);
  } else if (fray_report_is (result, "compare")) {
    if (fray_value_get (result, "change"))
      tabulate_change (tables, result, pack);
    tabulate_comparison (tables, result, pack);
    fray_edits_tabulate (tables, fray_value_get (result, "edits"), pack);
  } else if (fray_report_is (result, "overview")) {
    fray_overview_tabulate (tables, result, pack);
  } else if (fray_report_is (result, "stats")) {
    tabulate_weights (tables, result, pack);
  } else if (fray_report_is (result, "tune")) {
    fray_tune_tabulate (tables, result, pack);
  } else {
    tabulate_cells (tables, result, pack);
  }
  tabulate_caveats (tables, result, pack);
  return tables;
}

char *
fray_report_tables_text (FrayValue *result)
{
  g_autoptr (GPtrArray) tables = fray_report_tables (result, NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < tables->len; i++) {
    const FrayFigures *figures = tables->pdata[i];
    if (!figures->title || fray_figures_count_rows (figures) == 0)
      continue;
    g_string_append_printf (text, "\n%s\n", figures->title);
    fray_figures_append_aligned (text, figures);
  }
  return g_string_free (text, FALSE);
}

char *
fray_report_text (FrayValue *result, FrayValue *pack)
{
  g_autofree char *headline = fray_report_headline (result, NULL);
  g_autofree char *tables = fray_report_tables_text (result);
  const char *caveat = fray_report_caveat (result, pack);

  return g_strconcat (headline, "\n", caveat ? caveat : "", tables, NULL);
}
