/* Makes an import from a file, choosing its worksheet. */
#include "base/fray-error.h"
#include "formats/sheets/fray-import-layout-private.h"

#include <glib/gi18n.h>

FrayImport *
fray_import_new (FrayValue *pack, const char *table, FraySheet *sheet, GError **error)
{
  g_autoptr (FrayImport) import = g_new0 (FrayImport, 1);

  import->sheet = sheet;
  import->kept_rows = g_hash_table_new (NULL, NULL);
  import->columns = fray_columns_new (pack, table, error);
  if (!import->columns)
    return NULL;
  import->old_rows = fray_row_index_new (fray_value_get (pack, table));
  fray_import_set_header_row (import, fray_import_find_header (import));
  return g_steal_pointer (&import);
}

/* Each system has its own names for types, so these are found by example. */
static gboolean
is_type_of_sheet (const char *type)
{
  static const char *const examples[] = { "a.txt", "a.csv", "a.tsv" };

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++) {
    g_autofree char *known = g_content_type_guess (examples[i], NULL, 0, NULL);
    if (g_content_type_equals (type, known))
      return TRUE;
  }
  return FALSE;
}

/* Any text reads as a sheet. If no column of it is known either, its name may say what it is, as in "a.yaml".
 */
static gboolean
check_kind (const FrayImport *import, GError **error)
{
  const FraySheet *sheet = import->sheet;

  if (!sheet->name || !sheet->delimiter || sheet->n_cells == 0 ||
      fray_import_rate_header (import, import->header_row) > 0)
    return TRUE;
  g_autofree char *type = g_content_type_guess (sheet->name, NULL, 0, NULL);
  if (!g_content_type_is_mime_type (type, "text/plain") || is_type_of_sheet (type))
    return TRUE;
  if (g_content_type_is_mime_type (type, "application/json")) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_FORMAT, _ ("rows in JSON must begin with [ or {"));
  } else {
    /* This comes last: after its first description, GIO 2.74 loads its types again and leaks the old ones. */
    g_autofree char *description = g_content_type_get_description (type);
    fray_sheet_refuse_kind (description, error);
  }
  g_prefix_error (error, "%s: ", sheet->name);
  return FALSE;
}

static FrayImport *
read_page (FrayValue *pack, const char *table, GBytes *bytes, const char *name, FraySheetOptions options,
           const char *page, GCancellable *cancellable, GError **error)
{
  options.table = table;
  options.page = page;
  FraySheet *sheet = fray_sheet_read (bytes, name, &options, cancellable, error);
  g_autoptr (FrayImport) import = sheet ? fray_import_new (pack, table, sheet, error) : NULL;
  /* A user who names the delimiter has said that it is a sheet. */
  if (!import || (!options.delimiter && !check_kind (import, error)))
    return NULL;
  return g_steal_pointer (&import);
}

static guint
rate_page (const FrayImport *import)
{
  g_autofree char *page = fray_name_fold (import->sheet->page);

  if (g_str_equal (page, import->columns->table->key))
    return G_MAXUINT;
  return fray_import_rate_header (import, import->header_row);
}

FrayImport *
fray_import_read (FrayValue *pack, const char *table, GBytes *bytes, const char *name,
                  const FraySheetOptions *options, GCancellable *cancellable, GError **error)
{
  enum { MOST_PAGES_TO_TRY = 20 };
  FraySheetOptions given = options ? *options : (FraySheetOptions){ NULL };
  g_autoptr (FrayImport) best = read_page (pack, table, bytes, name, given, given.page, cancellable, error);
  if (!best || !best->sheet->pages || given.page || rate_page (best) == G_MAXUINT)
    return g_steal_pointer (&best);

  g_auto (GStrv) pages = g_strdupv (best->sheet->pages);
  for (char **page = pages; *page; page++) {
    g_autofree char *folded = fray_name_fold (*page);
    if (g_str_equal (folded, table))
      return read_page (pack, table, bytes, name, given, *page, cancellable, error);
  }
  for (guint i = 1; pages[i] && i < MOST_PAGES_TO_TRY; i++) {
    /* A worksheet that cannot be read is just not the one. */
    FrayImport *other = read_page (pack, table, bytes, name, given, pages[i], cancellable, NULL);
    gboolean is_better = other && rate_page (other) > rate_page (best);
    fray_import_free (is_better ? best : other);
    best = is_better ? other : best;
  }
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&best);
}

void
fray_import_free (FrayImport *import)
{
  if (!import)
    return;
  fray_import_clear_mappings (import);
  g_hash_table_unref (import->kept_rows);
  fray_row_index_free (import->old_rows);
  fray_columns_free (import->columns);
  fray_sheet_free (import->sheet);
  g_free (import);
}

void
fray_import_keep_row (FrayImport *import, guint row)
{
  g_hash_table_add (import->kept_rows, GUINT_TO_POINTER (row));
}

guint
fray_import_count_mappings (const FrayImport *import)
{
  return fray_import_is_long (import) ? import->n_mappings : import->sheet->n_columns;
}

const FrayColumn *
fray_import_column_at (const FrayImport *import, guint position)
{
  const FrayMapping *mapping = &import->mappings[position];
  return mapping->action == FRAY_MAP_COLUMN ? mapping->column : NULL;
}

guint
fray_import_mapping_of_cell (const FrayImport *import, guint row, guint column)
{
  gboolean has_key =
    column == import->value_column && fray_import_is_long (import) && import->mapping_of_row[row] > 0;
  return has_key ? import->mapping_of_row[row] : column;
}

gboolean
fray_import_takes_stats (const FrayImport *import)
{
  const FrayField *field = fray_shape_field (import->columns->table->shape, "stats");
  return field && field->kind == FRAY_FIELD_STATS;
}

char *
fray_import_describe (const FrayImport *import, const FrayImportProblem *problem)
{
  const FraySheet *sheet = import->sheet;
  GString *text = g_string_new (NULL);

  if (sheet->name)
    g_string_append_printf (text, "%s: ", sheet->name);
  if (problem->row >= 0) {
    g_autofree char *address = fray_sheet_describe_place (sheet, problem->row, MAX (problem->column, 0));
    if (sheet->page)
      g_string_append_printf (text, "%s!", sheet->page);
    g_string_append_printf (text, "%s: ", address);
  }
  g_string_append_printf (text, "%s: %s", problem->is_error ? _ ("error") : _ ("warning"), problem->message);
  return g_string_free (text, FALSE);
}
