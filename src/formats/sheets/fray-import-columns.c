/* The first part of a preview: which column of the pack each of the sheet's is, and how its cells read. */
#include "base/fray-problem-private.h"
#include "formats/sheets/fray-import-work-private.h"
#include "schema/fray-path.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

/* A new row called @name, with an id from fray_id_make(). */
static FrayValue *
new_named_row (const char *name, GHashTable *taken)
{
  FrayValue *row = fray_value_new_map ();
  const char *id = fray_id_make (name, taken);
  fray_value_add_string (row, "id", id);
  if (!g_str_equal (id, name))
    fray_value_add_string (row, "name", name);
  return row;
}

/* A number if any cell is one, so that a stray word is an error; else a flag, or a choice of what is there.
 */
static void
infer_stat_kind (FrayImportWork *work, guint position, FrayValue *stat)
{
  static const FrayColumn flag = { .kind = FRAY_FIELD_BOOL };
  g_autoptr (FrayValue) values = fray_value_new_list ();
  g_autoptr (GHashTable) names = fray_id_set_new ();
  g_autoptr (GHashTable) ids = fray_id_set_new ();
  gboolean is_flag = TRUE;
  double number = 0;
  guint column = position < work->sheet->n_columns ? position : work->import->value_column;

  for (guint row = 0; row < work->sheet->n_rows; row++) {
    if (fray_import_mapping_of_cell (work->import, row, column) != position)
      continue;
    g_autofree char *text = fray_import_data_at (work, row, column);
    if (fray_sheet_read_number (text, FRAY_DECIMAL_POINT, &number, NULL) != FRAY_NUMBER_NONE)
      return;
    if (!*text || !g_hash_table_add (names, g_strdup (text)))
      continue;
    g_autoptr (FrayValue) truth = fray_cell_read (&(FrayCellReader){ &flag }, text, FRAY_CELL_TEXT, NULL);
    is_flag = is_flag && truth;
    fray_value_append (values, new_named_row (text, ids));
  }
  if (fray_value_length (values) > 0)
    fray_value_add_string (stat, "kind", is_flag ? "flag" : "choice");
  if (!is_flag)
    fray_value_add (stat, "values", g_steal_pointer (&values));
}

/* Adds a stat for a column of the sheet to the pack, and returns its column's key. */
static char *
add_stat (FrayImportWork *work, guint column)
{
  const char *owner = fray_shape_field (work->import->columns->table->shape, "stats")->detail;
  g_autoptr (GHashTable) taken = fray_id_set_of (fray_value_get (work->pack, "stats"));
  FrayValue *stat = new_named_row (work->import->mappings[column].title, taken);
  char *path = g_strconcat ("stats.", fray_row_value_id (stat), NULL);

  infer_stat_kind (work, column, stat);
  if (!g_str_equal (owner, "fighter"))
    fray_value_add_string (stat, "owner", owner);
  FrayValue *pack = fray_path_set (work->pack, path, stat, NULL);
  if (pack) {
    fray_value_unref (work->pack);
    work->pack = pack;
  }
  return path;
}

/* At the title of the mapping at @position. Takes @message. */
static void
report_at_title (FrayImportWork *work, gboolean is_error, guint position, char *message)
{
  const FrayMapping *mapping = &work->import->mappings[position];
  fray_import_report (work, is_error, (int) mapping->title_row, (int) mapping->title_column, message);
}

static void
report_unknown (FrayImportWork *work, guint column)
{
  const FrayImport *import = work->import;
  FraySuggestion suggestion = { import->mappings[column].title };

  for (guint i = 0; i < import->columns->all->len; i++)
    fray_suggestion_offer (&suggestion, ((FrayColumn *) import->columns->all->pdata[i])->header);
  report_at_title (
    work, FALSE, column,
    fray_suggestion_finish (
      &suggestion, g_strdup_printf (_ ("the column “%s” is unknown, and is skipped"), suggestion.wrong)));
}

void
fray_import_prepare_columns (FrayImportWork *work)
{
  const FrayImport *import = work->import;
  guint n_mappings = fray_import_count_mappings (import);
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) sources = g_hash_table_new (NULL, NULL);
  gboolean has_names = FALSE;

  for (guint i = 0; i < n_mappings; i++) {
    const FrayMapping *mapping = &import->mappings[i];
    gboolean is_stat = mapping->action == FRAY_MAP_NEW_STAT;
    gboolean is_half_of_long_table =
      (mapping->action == FRAY_MAP_KEYS || mapping->action == FRAY_MAP_VALUES) &&
      !fray_import_is_long (import);
    if (is_stat && !fray_import_takes_stats (import))
      report_at_title (work, TRUE, i, g_strdup (_ ("the rows of this table have no stats")));
    else if (mapping->action == FRAY_MAP_UNKNOWN || is_half_of_long_table)
      report_unknown (work, i);
    if (is_stat && fray_import_takes_stats (import))
      g_ptr_array_add (keys, add_stat (work, i));
    else
      g_ptr_array_add (
        keys, mapping->action == FRAY_MAP_COLUMN && mapping->column ? g_strdup (mapping->column->key) : NULL);
  }

  work->columns = fray_columns_new (work->pack, import->columns->table->key, NULL);
  for (guint i = 0; i < n_mappings; i++) {
    const FrayColumn *column = keys->pdata[i] ? fray_columns_find (work->columns, keys->pdata[i]) : NULL;
    const char *other = g_hash_table_lookup (sources, column);
    if (!column)
      continue;
    if (other)
      report_at_title (work, TRUE, i,
                       g_strdup_printf (_ ("“%s” and “%s” are both the column %s; skip one"), other,
                                        import->mappings[i].title, column->key));
    g_hash_table_insert (sources, (gpointer) column, import->mappings[i].title);
    work->readers[i] =
      (FrayCellReader){ column, column->choices ? fray_row_index_new (column->choices) : NULL,
                        work->decimal };
    has_names |= g_str_equal (column->field_key, "name");
    if (fray_column_is_id (column) && i >= work->sheet->n_columns)
      report_at_title (work, TRUE, i, g_strdup (_ ("the ids of a long table need a column of their own")));
    else if (fray_column_is_id (column))
      work->id_column = (int) i;
  }
  if (work->id_column < 0 && !has_names)
    fray_import_report (work, TRUE, -1, -1,
                        g_strdup (work->sheet->n_cells > 0
                                    ? _ ("no column is “id” or “name”, so the rows cannot be matched")
                                    : _ ("the sheet is empty")));
}
