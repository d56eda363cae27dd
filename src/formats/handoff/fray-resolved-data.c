/* Every table of the schema is resolved alike. The engine itself works out the levels and fills in the
 * descriptions, so those are what a battle has. */
#include "formats/handoff/fray-resolved-data.h"

#include "base/fray-error.h"
#include "drive/fray-level-table.h"
#include "formats/handoff/fray-resolved-rules.h"
#include "formats/sheets/fray-resolver.h"
#include "record/fray-descriptions.h"

#include <glib/gi18n.h>

#define DATA_VERSION 1

static gboolean
check_pack (FrayValue *pack, GError **error)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  const GPtrArray *problems = fray_rules_get_problems (rules);
  guint errors = fray_problems_count_errors (problems);

  for (guint i = 0; i < problems->len; i++) {
    if (!((FrayProblem *) problems->pdata[i])->is_error)
      continue;
    g_autofree char *first = fray_problem_describe (problems->pdata[i], NULL);
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_PACK,
                 ngettext ("the pack has %u error:\n%s", "the pack has %u errors; the first is:\n%s", errors),
                 errors, first);
    return FALSE;
  }
  return TRUE;
}

/* A new list of the levels of @fighter, as far as the last that changes anything; or NULL. */
static FrayValue *
list_levels (FrayRules *rules, const char *fighter, guint top_level, GPtrArray *notes)
{
  g_autoptr (GError) error = NULL;
  FrayValue *levels = fray_level_table_read (rules, fighter, top_level, &error);

  if (!levels) {
    g_ptr_array_add (
      notes, g_strdup_printf (_ ("“%s” has no levels here, since it cannot enter a battle by itself: %s"),
                              fighter, error->message));
    return NULL;
  }
  for (guint last = top_level - 1;
       last > 0 && fray_value_equal (fray_value_at (levels, last), fray_value_at (levels, last - 1)); last--)
    fray_value_remove_at (levels, last);
  FRAY_VALUE_EACH (level, levels)
    fray_value_insert_at (level, 0, "level", fray_value_new_number (level_index + 1));
  return levels;
}

static void
add_levels (FrayValue *fighters, FrayValue *pack, guint top_level, GPtrArray *notes)
{
  g_autoptr (FrayRules) rules = fray_level_table_check_pack (pack);

  FRAY_VALUE_EACH (fighter, fighters)
    fray_value_add (fighter, "levels",
                    list_levels (rules, fray_value_get_string (fighter, "id"), top_level, notes));
}

static void
fill_in_descriptions (FrayValue *rows, FrayValue *pack, const FrayField *table)
{
  const FrayField *params = fray_shape_field (table->shape, "params");

  if (!params || params->kind != FRAY_FIELD_LITERALS || fray_value_length (rows) == 0)
    return;

  g_autoptr (FrayValue) entries = fray_descriptions_fill_in (pack, table->key, NULL);
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  FRAY_VALUE_EACH (entry, entries)
    g_hash_table_insert (by_id, (gpointer) fray_value_get_string (entry, "id"), entry);
  FRAY_VALUE_EACH (row, rows) {
    FrayValue *entry = g_hash_table_lookup (by_id, fray_value_get_string (row, "id"));
    fray_value_put (row, "description", fray_value_ref (fray_value_get (entry, "description")));
    fray_value_put (row, "badge", fray_value_ref (fray_value_get (entry, "badge")));
  }
}

static FrayValue *
resolve_rows (FrayValue *pack, const FrayField *table)
{
  g_autoptr (FrayValue) resolved = fray_resolve_table (pack, table->key);
  FrayValue *rows = fray_value_ref (fray_value_get (resolved, table->key));

  fill_in_descriptions (rows, pack, table);
  return rows;
}

FrayValue *
fray_resolved_values_new (FrayValue *pack, guint top_level, GPtrArray *notes, GError **error)
{
  /* These are for Fray itself, and no part of the game. */
  static const char *const left_out[] = { "format",   "version", "kit_name", "kit_description",
                                          "measures", "tests",   "recipes",  NULL };

  if (!check_pack (pack, error))
    return NULL;

  FrayValue *data = fray_value_new_map ();
  fray_value_add_string (data, "format", FRAY_RESOLVED_FORMAT);
  fray_value_add_number (data, "version", DATA_VERSION);
  for (const FrayField *field = fray_schema_pack ()->fields; field->key; field++) {
    FrayValue *value = fray_value_get (pack, field->key);
    if (g_strv_contains (left_out, field->key))
      continue;
    if (field->kind == FRAY_FIELD_ROWS)
      fray_value_add (data, field->key, resolve_rows (pack, field));
    else if (field->kind == FRAY_FIELD_LITERALS)
      fray_value_add (data, field->key, fray_resolve_percentages (value));
    else
      fray_value_add (data, field->key, fray_value_ref (value ? value : fray_field_default (field)));
  }
  add_levels (fray_value_get (data, "fighters"), pack, top_level, notes);
  return data;
}

FrayValue *
fray_resolved_data_new (FrayValue *pack, guint top_level, GPtrArray *notes, GError **error)
{
  FrayValue *data = fray_resolved_values_new (pack, top_level, notes, error);

  if (data)
    fray_resolved_add_rules (data, pack);
  return data;
}

static gboolean
set_number (FraySheet *sheet, guint row, guint column, const FrayValue *number, GError **error)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  return fray_sheet_set (sheet, row, column, fray_number_format (fray_value_number (number, 0), buffer),
                         FRAY_CELL_NUMBER, error);
}

/* Every fighter has the same stats, in the same order. */
static gboolean
add_header (FraySheet *sheet, FrayValue *stats, GError **error)
{
  guint count = fray_value_length (stats);
  gboolean fits = fray_sheet_set (sheet, 0, 0, "fighter", FRAY_CELL_TEXT, error) &&
                  fray_sheet_set (sheet, 0, 1, "level", FRAY_CELL_TEXT, error);

  for (guint i = 0; fits && i < count; i++)
    fits = fray_sheet_set (sheet, 0, 2 + i, fray_value_key_at (stats, i), FRAY_CELL_TEXT, error);
  return fits && fray_sheet_set (sheet, 0, 2 + count, "skills", FRAY_CELL_TEXT, error);
}

static gboolean
add_level (FraySheet *sheet, const char *fighter, FrayValue *level, GError **error)
{
  FrayValue *stats = fray_value_get (level, "stats");
  g_autoptr (GString) skills = g_string_new (NULL);

  if (sheet->n_rows == 0 && !add_header (sheet, stats, error))
    return FALSE;

  guint row = sheet->n_rows, count = fray_value_length (stats);
  gboolean fits = fray_sheet_set (sheet, row, 0, fighter, FRAY_CELL_TEXT, error) &&
                  set_number (sheet, row, 1, fray_value_get (level, "level"), error);
  for (guint i = 0; fits && i < count; i++)
    fits = set_number (sheet, row, 2 + i, fray_value_at (stats, i), error);
  FRAY_VALUE_EACH (skill, fray_value_get (level, "skills"))
    g_string_append_printf (skills, "%s%s", skills->len > 0 ? ", " : "", fray_value_string (skill));
  return fits && fray_sheet_set (sheet, row, 2 + count, skills->str, FRAY_CELL_TEXT, error);
}

FraySheet *
fray_sheet_from_levels (FrayValue *pack, guint top_level, GPtrArray *notes, GError **error)
{
  if (!check_pack (pack, error))
    return NULL;

  g_autoptr (FrayRules) rules = fray_level_table_check_pack (pack);
  g_autoptr (FraySheet) sheet = fray_sheet_new ();
  sheet->page = g_strdup ("levels");
  FRAY_VALUE_EACH (fighter, fray_value_get (pack, "fighters")) {
    const char *id = fray_value_get_string (fighter, "id");
    g_autoptr (FrayValue) levels = list_levels (rules, id, top_level, notes);
    FRAY_VALUE_EACH (level, levels)
      if (!add_level (sheet, id, level, error))
        return NULL;
  }
  if (sheet->n_rows == 0 && !add_header (sheet, NULL, error))
    return NULL;
  return g_steal_pointer (&sheet);
}
