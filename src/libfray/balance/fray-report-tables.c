/* A result as tables, and those as text and CSV. */
#include "balance/fray-audit.h"
#include "balance/fray-lab.h"
#include "balance/fray-report.h"

#include <glib/gi18n.h>

/* Every column that a table may have. Its kind says how a cell is shown: 't' as text, 'v' as the value is,
 * 'n' as a mean, '%' as a percentage, and 'p' as a difference in percentage points. */
static const struct {
  const char *key, *title;
  char kind;
} columns[] = {
  /* clang-format off */
  { "kind", N_("Kind"), 't' },               { "message", N_("Finding"), 't' },
  { "place", N_("What"), 't' },              { "party", N_("Party"), 't' },
  { "strategy", N_("By its strategy"), '%' }, { "look_ahead", N_("Looking ahead"), '%' },
  { "side", N_("Side"), 't' },               { "wins", N_("Wins"), 'v' },
  { "win_rate", N_("Win rate"), '%' },       { "low", N_("At least"), '%' },
  { "high", N_("At most"), '%' },            { "health_left", N_("Health left"), '%' },
  { "fighter", N_("Fighter"), 't' },         { "damage", N_("Damage"), 'n' },
  { "healing", N_("Healing"), 'n' },         { "damage_taken", N_("Damage taken"), 'n' },
  { "kills", N_("Kills"), 'n' },             { "deaths", N_("Deaths"), 'n' },
  { "table", N_("Table"), 't' },             { "row", N_("Used"), 't' },
  { "uses", N_("Uses"), 'n' },               { "effect", N_("Effect"), 't' },
  { "uptime", N_("Uptime"), '%' },           { "skill", N_("Skill"), 't' },
  { "battle", N_("Battle"), 't' },           { "rounds", N_("Rounds"), 'v' },
  { "seed", N_("Seed"), 't' },               { "battles", N_("Battles"), 'v' },
  { "from", N_("From"), 'v' },               { "to", N_("To"), 'v' },
  { "draw_rate", N_("Draws"), '%' },         { "mean_rounds", N_("Rounds"), 'n' },
  { "before", N_("Before"), '%' },           { "after", N_("After"), '%' },
  { "difference", N_("Change"), 'p' },       { "difference_low", N_("At least"), 'p' },
  { "difference_high", N_("At most"), 'p' }, { "path", N_("Stat"), 't' },
  { "value", N_("Value"), 'v' },              { "template", N_("Template"), 't' },
  { "triggers", N_("Triggered"), 'n' },      { "weight", N_("Weight"), 'p' },
  { "reason", N_("Reason"), 't' },
  /* clang-format on */
};

static void
free_figures (gpointer data)
{
  FrayFigures *figures = data;

  fray_value_unref (figures->keys);
  fray_value_unref (figures->titles);
  fray_value_unref (figures->cells);
  g_string_free (figures->kinds, TRUE);
  g_free (figures);
}

static void
insert_column (FrayFigures *figures, guint place, const char *key, const char *title, char kind)
{
  fray_value_insert_at (figures->keys, place, NULL, fray_value_new_string (key));
  fray_value_insert_at (figures->titles, place, NULL, fray_value_new_string (title));
  g_string_insert_c (figures->kinds, place, kind);
}

/* @keys are set apart by spaces. */
static FrayFigures *
add_table (GPtrArray *tables, const char *id, const char *title, const char *keys)
{
  FrayFigures *figures = g_new (FrayFigures, 1);
  g_auto (GStrv) words = g_strsplit (keys, " ", -1);

  *figures = (FrayFigures){
    id, title, fray_value_new_list (), fray_value_new_list (), g_string_new (NULL), fray_value_new_list ()
  };
  for (guint i = 0; words[i]; i++)
    for (guint k = 0; k < G_N_ELEMENTS (columns); k++)
      if (strcmp (columns[k].key, words[i]) == 0)
        insert_column (figures, i, words[i], _ (columns[k].title), columns[k].kind);
  g_ptr_array_add (tables, figures);
  return figures;
}

static void
put (FrayFigures *figures, FrayValue *value)
{
  fray_value_append (figures->cells, value ? fray_value_ref (value) : fray_value_new_null ());
}

static void
put_text (FrayFigures *figures, const char *text)
{
  fray_value_append (figures->cells, fray_value_new_string (text));
}

/* Ends the row with what @map has for the columns that are left. */
static void
put_rest (FrayFigures *figures, FrayValue *map)
{
  for (guint i = fray_value_length (figures->cells) % figures->kinds->len; i < figures->kinds->len; i++) {
    const char *key = fray_value_string (fray_value_at (figures->keys, i));
    FrayValue *value = fray_value_get (map, key);
    if (g_str_has_suffix (key, "low") || g_str_has_suffix (key, "high"))
      value = fray_value_at (fray_value_get (map, "interval"), g_str_has_suffix (key, "high"));
    put (figures, fray_value_get (value, "mean") ? fray_value_get (value, "mean") : value);
  }
}

void
fray_report_add_table (GPtrArray *tables, const char *id, const char *title, const char *keys,
                       FrayValue *rows)
{
  FrayFigures *figures = add_table (tables, id, title, keys);

  FRAY_VALUE_EACH (row, rows)
    put_rest (figures, row);
}

static void
tabulate_fighters (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  static const char *const kinds[] = { "skills", "items", "cards", "effects" };
  FrayFigures *fighters = add_table (tables, "fighters", _ ("Fighters, in an average battle"),
                                     pack ? "fighter damage healing damage_taken kills deaths"
                                          : "fighter template damage healing damage_taken kills deaths");
  FrayFigures *skills = add_table (tables, "skills", _ ("What they use, in an average battle"),
                                   pack ? "fighter row uses damage healing kills triggers"
                                        : "fighter table row uses damage healing kills triggers");
  FrayFigures *effects =
    add_table (tables, "effects", _ ("Effects, by who has them"), "fighter effect uses uptime");
  FrayFigures *unused = add_table (tables, "unused", _ ("Skills never used"), "fighter skill");

  FRAY_VALUE_EACH (fighter, fray_value_get (result, "fighters")) {
    g_autofree char *name = fray_report_name_fighter (pack, fighter);
    put_text (fighters, name);
    put_rest (fighters, fighter);
    for (guint k = 0; k < G_N_ELEMENTS (kinds); k++) {
      FRAY_VALUE_EACH (row, fray_value_get (fighter, kinds[k])) {
        const char *what = fray_report_name_row (pack, kinds[k], fray_value_get_string (row, "id"));
        gboolean is_effect = fray_value_get (row, "uptime") != NULL;
        if (is_effect && fray_value_get_number (row, "uses", 0) > 0) {
          put_text (effects, name);
          put_text (effects, what);
          put_rest (effects, row);
        }
        /* An effect's damage is its source's, whereas its uses are its holder's. */
        if (is_effect &&
            fray_value_get_number (row, "damage", 0) + fray_value_get_number (row, "healing", 0) == 0)
          continue;
        put_text (skills, name);
        if (!pack)
          put_text (skills, kinds[k]);
        put_text (skills, what);
        put (skills, is_effect ? NULL : fray_value_get (row, "uses"));
        put_rest (skills, row);
      }
    }
    FRAY_VALUE_EACH (idle, fray_value_get (result, "unused_skills")) {
      if (!fray_value_equal (fray_value_get (idle, "fighter"), fray_value_get (fighter, "id")))
        continue;
      put_text (unused, name);
      put_text (unused, fray_report_name_row (pack, "skills", fray_value_get_string (idle, "skill")));
    }
  }
}

static void
tabulate_simulation (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  FrayValue *all = fray_value_get (result, "sides"), *notables = fray_value_get (result, "notable");
  FrayFigures *sides = add_table (tables, "sides", _ ("Sides"), "side wins win_rate low high health_left");

  tabulate_fighters (tables, result, pack);
  /* Those with no title are the charts' figures, and only for CSV. */
  FrayFigures *notable = add_table (
    tables, "notable", pack ? NULL : _ ("Battles to look at, with “run --seed”"), "battle rounds seed");
  FrayFigures *rounds = add_table (tables, "rounds", NULL, "rounds battles seed");
  FrayFigures *health = add_table (tables, "health", NULL, "side from to battles seed");
  FRAY_VALUE_EACH (side, all) {
    const char *name = fray_report_name_side (result, pack, fray_value_key_at (all, side_index));
    put_text (sides, name);
    put_rest (sides, side);
    FRAY_VALUE_EACH (bar, fray_value_get (fray_value_get (side, "health_left"), "histogram")) {
      put_text (health, name);
      put_rest (health, bar);
    }
  }
  FRAY_VALUE_EACH (battle, notables) {
    put_text (notable, fray_value_key_at (notables, battle_index));
    put_rest (notable, battle);
  }
  FRAY_VALUE_EACH (bar, fray_value_get (fray_value_get (result, "rounds"), "histogram")) {
    put (rounds, fray_value_get (bar, "from"));
    put_rest (rounds, bar);
  }
}

static void
tabulate_cells (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  FrayFigures *cells =
    add_table (tables, "cells", _ ("Cases"), "draw_rate mean_rounds wins win_rate low high");

  for (guint i = 0; i < fray_value_length (fray_value_get (result, "axes")); i++) {
    g_autofree char *name = fray_report_name_axis (result, pack, i);
    insert_column (cells, i, name, name, 't');
  }
  FRAY_VALUE_EACH (cell, fray_value_get (result, "cells")) {
    FRAY_VALUE_EACH (value, fray_value_get (cell, "values")) {
      g_autofree char *name = fray_report_name_value (result, pack, value);
      put_text (cells, name);
    }
    put (cells, fray_value_get (cell, "draw_rate"));
    put (cells, fray_value_get (fray_value_get (cell, "rounds"), "mean"));
    put_rest (cells,
              fray_value_find (fray_value_get (cell, "sides"), fray_value_get_string (result, "side")));
  }
}

/* By its name among @tunables, or else by its path. */
static void
put_tunable (FrayFigures *figures, FrayValue *tunables, FrayValue *stat)
{
  const char *path = fray_value_get_string (stat, "path");
  FrayValue *tunable = fray_value_find (tunables, path);

  put_text (figures, tunable ? fray_value_name (tunable) : path);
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
  FrayFigures *stats = add_table (tables, "stats", _ ("Stats"),
                                  "path value from to difference difference_low difference_high weight");
  FrayFigures *skipped = add_table (tables, "skipped", _ ("Not weighed"), "path value reason");
  g_autoptr (FrayValue) tunables =
    fray_tunables_list (pack, fray_value_get_string (result, "encounter"), TRUE);

  FRAY_VALUE_EACH (stat, fray_value_get (result, "stats")) {
    put_tunable (stats, tunables, stat);
    put_rest (stats, stat);
  }
  FRAY_VALUE_EACH (stat, fray_value_get (result, "skipped")) {
    put_tunable (skipped, tunables, stat);
    put (skipped, fray_value_get (stat, "value"));
    put_text (skipped, explain_skip (fray_value_get_string (stat, "reason")));
  }
}

static FrayValue *
win_rate_of (FrayValue *simulation, const char *side)
{
  return fray_value_get (fray_value_get (fray_value_get (simulation, "sides"), side), "win_rate");
}

static void
tabulate_comparison (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  FrayValue *sides = fray_value_get (result, "sides");
  FrayFigures *rates = add_table (tables, "sides", _ ("Win rates"),
                                  "side before after difference difference_low difference_high");

  FRAY_VALUE_EACH (side, sides) {
    const char *id = fray_value_key_at (sides, side_index);
    put_text (rates, fray_report_name_side (result, pack, id));
    put (rates, win_rate_of (fray_value_get (result, "before"), id));
    put (rates, win_rate_of (fray_value_get (result, "after"), id));
    put_rest (rates, side);
  }
}

GPtrArray *
fray_report_tables (FrayValue *result, FrayValue *pack)
{
  GPtrArray *tables = g_ptr_array_new_with_free_func (free_figures);

  if (fray_report_is (result, "simulate")) {
    tabulate_simulation (tables, result, pack);
  } else if (fray_report_is (result, "audit")) {
    fray_audit_tabulate (tables, result, pack);
  } else if (fray_report_is (result, "line-ups")) {
    fray_line_ups_tabulate (tables, result, pack);
  } else if (fray_report_is (result, "compare")) {
    tabulate_comparison (tables, result, pack);
  } else if (fray_report_is (result, "stats")) {
    tabulate_weights (tables, result, pack);
  } else if (fray_report_is (result, "tune")) {
    FrayFigures *trials = add_table (tables, "trials", _ ("Values tried"), "value win_rate low high battles");
    FRAY_VALUE_EACH (trial, fray_value_get (result, "trials"))
      put_rest (trials, trial);
  } else {
    tabulate_cells (tables, result, pack);
  }
  return tables;
}

guint
fray_figures_count_rows (const FrayFigures *figures)
{
  return fray_value_length (figures->cells) / figures->kinds->len;
}

char *
fray_figures_show (const FrayFigures *figures, guint row, guint column)
{
  FrayValue *cell = fray_value_at (figures->cells, row * figures->kinds->len + column);
  double number = fray_value_number (cell, 0);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (fray_value_kind (cell) != FRAY_VALUE_NUMBER)
    return g_strdup (fray_value_string (cell) ? fray_value_string (cell) : "");
  switch (figures->kinds->str[column]) {
  case '%':
    return g_strdup_printf (_ ("%.2f%%"), 100 * number);
  case 'p':
    return g_strdup_printf ("%+.2f", 100 * number);
  case 'n':
    return fray_report_mean (number);
  default:
    return g_strdup (fray_number_format (number, digits));
  }
}

static void
append_csv (GString *text, FrayValue *cells, guint width)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  FRAY_VALUE_EACH (cell, cells) {
    g_autoptr (GString) field = g_string_new (fray_value_string (cell));
    if (fray_value_kind (cell) == FRAY_VALUE_NUMBER)
      g_string_assign (field, fray_number_format (fray_value_number (cell, 0), digits));
    const char *quote = strpbrk (field->str, ",\"\r\n") ? "\"" : "";
    g_string_replace (field, "\"", "\"\"", 0);
    g_string_append_printf (text, "%s%s%s%c", quote, field->str, quote,
                            (cell_index + 1) % width ? ',' : '\n');
  }
}

char *
fray_figures_to_csv (const FrayFigures *figures)
{
  GString *text = g_string_new (NULL);

  append_csv (text, figures->keys, figures->kinds->len);
  append_csv (text, figures->cells, figures->kinds->len);
  return g_string_free (text, FALSE);
}

static int
terminal_width (const char *text)
{
  int width = 0;
  for (; *text; text = g_utf8_next_char (text))
    width += g_unichar_iswide (g_utf8_get_char (text)) ? 2 : 1;
  return width;
}

static void
append_aligned (GString *text, const FrayFigures *figures)
{
  guint width = figures->kinds->len;
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  g_autofree int *widths = g_new0 (int, width);

  FRAY_VALUE_EACH (title, figures->titles)
    g_ptr_array_add (cells, g_strdup (fray_value_string (title)));
  for (guint i = 0; i < fray_value_length (figures->cells); i++)
    g_ptr_array_add (cells, fray_figures_show (figures, i / width, i % width));
  for (guint i = 0; i < cells->len; i++)
    widths[i % width] = MAX (widths[i % width], terminal_width (cells->pdata[i]));
  for (guint i = 0; i < cells->len; i++) {
    int gap = widths[i % width] - terminal_width (cells->pdata[i]);
    const char *cell = cells->pdata[i];
    gboolean is_text = figures->kinds->str[i % width] == 't';
    gboolean ends_row = (i + 1) % width == 0;
    if (!is_text)
      g_string_append_printf (text, "  %*s%s", gap, "", cell);
    else
      g_string_append_printf (text, "  %s%*s", cell, ends_row ? 0 : gap, "");
    if (ends_row)
      g_string_append_c (text, '\n');
  }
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
    append_aligned (text, figures);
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
