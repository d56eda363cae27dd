/* The first half of a preview: which column of the pack each of the sheet's is, and how its cells read. */
#include "model/fray-path.h"
#include "model/fray-place.h"
#include "model/fray-problem.h"
#include "sheets/fray-import-work-private.h"

#include <glib/gi18n.h>

/* A number if any cell is one, so that a stray word is an error; else a flag, or a choice of what is there.
 */
static void
infer_stat_kind (FrayImportWork *work, guint column, FrayValue *stat)
{
  static const FrayColumn flag = { .kind = FRAY_FIELD_BOOL };
  g_autoptr (FrayValue) values = fray_value_new_list ();
  g_autoptr (GHashTable) names = fray_id_set_new ();
  g_autoptr (GHashTable) ids = fray_id_set_new ();
  gboolean is_flag = TRUE;
  double number = 0;

  for (guint row = work->import->first_row; row < work->sheet->n_rows; row++) {
    g_autofree char *text = fray_import_data_at (work, row, column);
    if (fray_sheet_read_number (text, FRAY_DECIMAL_POINT, &number, NULL) != FRAY_NUMBER_NONE)
      return;
    if (!*text || !g_hash_table_add (names, g_strdup (text)))
      continue;
    g_autoptr (FrayValue) truth = fray_cell_read (&(FrayCellReader){ &flag }, text, FRAY_CELL_TEXT, NULL);
    is_flag = is_flag && truth;
    fray_value_append (values, fray_import_named_row (text, ids));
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
  FrayValue *stat = fray_import_named_row (work->import->mappings[column].title, taken);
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

/* The decimal mark that the sheet's numbers show, if they agree. */
static FrayDecimal
find_decimal (const FrayImportWork *work)
{
  guint shown_marks = 0;
  double number = 0;

  for (guint row = work->import->first_row; row < work->sheet->n_rows; row++)
    for (guint i = 0; i < fray_sheet_get_width (work->sheet, row); i++) {
      const FrayColumn *column = work->readers[i].column;
      FrayDecimal shown = FRAY_DECIMAL_UNKNOWN;
      if (column && (column->kind == FRAY_FIELD_NUMBER || column->kind == FRAY_FIELD_WHOLE) &&
          fray_sheet_get_kind (work->sheet, row, i) == FRAY_CELL_TEXT)
        fray_sheet_read_number (fray_sheet_get (work->sheet, row, i), FRAY_DECIMAL_UNKNOWN, &number, &shown);
      shown_marks |= shown;
    }
  return shown_marks == (FRAY_DECIMAL_POINT | FRAY_DECIMAL_COMMA) ? FRAY_DECIMAL_UNKNOWN : shown_marks;
}

static void
report_unknown (FrayImportWork *work, guint column)
{
  const FrayImport *import = work->import;
  FraySuggestion suggestion = { import->mappings[column].title };

  for (guint i = 0; i < import->columns->all->len; i++)
    fray_suggestion_offer (&suggestion, ((FrayColumn *) import->columns->all->pdata[i])->header);
  fray_import_report (
    work, FALSE, (int) import->header_row, (int) column,
    fray_suggestion_finish (
      &suggestion, g_strdup_printf (_ ("the column “%s” is unknown, and is skipped"), suggestion.wrong)));
}

void
fray_import_prepare_columns (FrayImportWork *work)
{
  const FrayImport *import = work->import;
  guint n_columns = work->sheet->n_columns;
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) sources = g_hash_table_new (NULL, NULL);
  gboolean has_names = FALSE;

  for (guint i = 0; i < n_columns; i++) {
    const FrayMapping *mapping = &import->mappings[i];
    gboolean is_stat = mapping->action == FRAY_MAP_NEW_STAT;
    if (is_stat && !fray_import_takes_stats (import))
      fray_import_report (work, TRUE, (int) import->header_row, (int) i,
                          g_strdup (_ ("the rows of this table have no stats")));
    else if (mapping->action == FRAY_MAP_UNKNOWN)
      report_unknown (work, i);
    if (is_stat && fray_import_takes_stats (import))
      g_ptr_array_add (keys, add_stat (work, i));
    else
      g_ptr_array_add (
        keys, mapping->action == FRAY_MAP_COLUMN && mapping->column ? g_strdup (mapping->column->key) : NULL);
  }

  work->columns = fray_columns_new (work->pack, import->columns->table->key, NULL);
  for (guint i = 0; i < n_columns; i++) {
    const FrayColumn *column = keys->pdata[i] ? fray_columns_find (work->columns, keys->pdata[i]) : NULL;
    const char *other = g_hash_table_lookup (sources, column);
    if (!column)
      continue;
    if (other)
      fray_import_report (work, TRUE, (int) import->header_row, (int) i,
                          g_strdup_printf (_ ("“%s” and “%s” are both the column %s; skip one"), other,
                                           import->mappings[i].title, column->key));
    g_hash_table_insert (sources, (gpointer) column, import->mappings[i].title);
    work->readers[i] =
      (FrayCellReader){ column, column->choices ? fray_row_index_new (column->choices) : NULL };
    has_names |= g_str_equal (column->field_key, "name");
    if (g_str_equal (column->key, "id"))
      work->id_column = (int) i;
  }
  if (work->id_column < 0 && !has_names)
    fray_import_report (work, TRUE, -1, -1,
                        g_strdup (work->sheet->n_cells > 0
                                    ? _ ("no column is “id” or “name”, so the rows cannot be matched")
                                    : _ ("the sheet is empty")));

  FrayDecimal decimal = import->decimal != FRAY_DECIMAL_UNKNOWN ? import->decimal : find_decimal (work);
  for (guint i = 0; i < n_columns; i++) {
    work->readers[i].decimal = decimal;
    work->readers[i].delimiter = work->sheet->delimiter;
  }
}
