/* A campaign's funnel as sentences and tables. */
#include "balance/fray-report-campaign.h"

#include <glib/gi18n.h>

static FrayValue *
stages_of (FrayValue *result)
{
  return fray_value_get (result, "stages");
}

char *
fray_report_name_stage (FrayValue *result, FrayValue *pack, guint index)
{
  const char *encounter = fray_value_get_string (fray_value_at (stages_of (result), index), "encounter");
  return g_strdup_printf ("%u. %s", index + 1, fray_report_name_row (pack, "encounters", encounter));
}

void
fray_report_describe_campaign (GString *text, FrayValue *result, FrayValue *pack)
{
  FrayValue *sides = fray_value_get (result, "sides");
  g_autofree char *rate = fray_report_estimate (fray_value_at (sides, 0));
  int deadliest = fray_value_index (stages_of (result), fray_value_get_string (result, "deadliest_stage"));
  double runs = MAX (fray_value_get_number (result, "battles", 0), 1);

  g_string_append_printf (text, _ ("Clear rate of %s: %s\n"),
                          fray_report_name_side (result, pack, fray_value_key_at (sides, 0)), rate);
  if (deadliest >= 0) {
    FrayValue *stage = fray_value_at (stages_of (result), deadliest);
    g_string_append_printf (
      text, _ ("Fight %d, %s, ends the most runs: %.1f%% of them.\n"), deadliest + 1,
      fray_report_name_row (pack, "encounters", fray_value_get_string (stage, "encounter")),
      100 * fray_value_get_number (stage, "losses", 0) / runs);
  }
  g_string_append_printf (text, _ ("A run takes %.2f rounds and %.2f actions on average.\n"),
                          fray_value_get_number (fray_value_get (result, "rounds"), "mean", 0),
                          fray_value_get_number (result, "actions", 0) / runs);
}

/* A table with a row for each stage is made column by column. */
typedef struct {
  FrayFigures *figures;
  FrayValue *stages;
  FrayValue *columns; /* A list of cells for each. */
} Table;

/* @kind is as in a FrayFigures. Gives the list for its cells. */
static FrayValue *
add_column (Table *table, const char *key, const char *title, char kind)
{
  fray_value_append (table->figures->keys, fray_value_new_string (key));
  fray_value_append (table->figures->titles, fray_value_new_string (title));
  g_string_append_c (table->figures->kinds, kind);
  return fray_value_append (table->columns, fray_value_new_list ());
}

/* A column of what each stage has at @path, a list of keys that ends with NULL. */
static void
add_figures (Table *table, const char *key, const char *title, char kind, const char *const *path)
{
  FrayValue *cells = add_column (table, key, title, kind);

  FRAY_VALUE_EACH (stage, table->stages) {
    FrayValue *cell = stage;
    for (const char *const *part = path; *part; part++)
      cell = fray_value_get (cell, *part);
    fray_value_append (cells, cell ? fray_value_ref (cell) : fray_value_new_null ());
  }
}

#define PATH(...) ((const char *[]){ __VA_ARGS__, NULL })

static Table
begin_table (GPtrArray *tables, const char *id, const char *title, FrayValue *result, FrayValue *pack)
{
  fray_report_add_table (tables, id, title, "", NULL);

  Table table = { tables->pdata[tables->len - 1], stages_of (result), fray_value_new_list () };
  FrayValue *names = add_column (&table, "stage", _ ("Fight"), 't');
  for (guint i = 0; i < fray_value_length (table.stages); i++) {
    g_autofree char *name = fray_report_name_stage (result, pack, i);
    const char *id_alone = fray_value_get_string (fray_value_at (table.stages, i), "id");
    fray_value_append (names, fray_value_new_string (pack ? name : id_alone));
  }
  return table;
}

static void
end_table (Table *table)
{
  for (guint i = 0; i < fray_value_length (table->stages); i++)
    FRAY_VALUE_EACH (column, table->columns)
      fray_value_append (table->figures->cells, fray_value_ref (fray_value_at (column, i)));
  fray_value_unref (table->columns);
}

static void
tabulate_stages (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  Table table = begin_table (tables, "stages", _ ("Fights"), result, pack);

  add_figures (&table, "reached", _ ("Reached"), 'v', PATH ("reached"));
  add_figures (&table, "wins", _ ("Wins"), 'v', PATH ("wins"));
  add_figures (&table, "losses", _ ("Runs ended"), 'v', PATH ("losses"));
  add_figures (&table, "win_rate", _ ("Win rate"), '%', PATH ("win_rate"));
  add_figures (&table, "mean_rounds", _ ("Rounds"), 'n', PATH ("rounds", "mean"));
  if (!pack)
    add_figures (&table, "seed", _ ("A seed that ends there"), 't', PATH ("seed"));
  end_table (&table);
}

/* Whether the side has another amount of @key at any stage than at the first. */
static gboolean
changes (FrayValue *stages, const char *key)
{
  double first = fray_value_get_number (fray_value_get (fray_value_at (stages, 0), "left"), key, 0);

  FRAY_VALUE_EACH (stage, stages)
    if (!G_APPROX_VALUE (fray_value_get_number (fray_value_get (stage, "left"), key, first), first, 1e-9))
      return TRUE;
  return FALSE;
}

/* A column for each of the pools or items, which are rows of @rows in the pack. */
static void
add_group (Table *table, const char *group, FrayValue *pack, const char *rows, char kind)
{
  FrayValue *all = fray_value_get (fray_value_get (fray_value_at (table->stages, 0), "left"), group);

  for (guint i = 0; fray_value_key_at (all, i); i++) {
    const char *id = fray_value_key_at (all, i);
    g_autofree char *key = g_strconcat (group, ".", id, NULL);
    add_figures (table, key, fray_report_name_row (pack, rows, id), kind, PATH ("left", group, id));
  }
}

static void
tabulate_left (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  Table table = begin_table (tables, "left", _ ("What is left on reaching each fight"), result, pack);

  add_figures (&table, "fighters", _ ("Fighters"), 'n', PATH ("left", "fighters"));
  if (changes (table.stages, "level"))
    add_figures (&table, "level", _ ("Level"), 'n', PATH ("left", "level"));
  if (changes (table.stages, "cards"))
    add_figures (&table, "cards", _ ("Cards"), 'n', PATH ("left", "cards"));
  add_group (&table, "pools", pack, "stats", '%');
  add_group (&table, "items", pack, "items", 'n');
  end_table (&table);
}

void
fray_report_tabulate_campaign (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  if (!stages_of (result))
    return;
  tabulate_stages (tables, result, pack);
  tabulate_left (tables, result, pack);
}
