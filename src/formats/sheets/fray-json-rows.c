/* Lays JSON rows out as a sheet, with their keys as its header. The rows are a list, or a map by id. They are
 * the whole file, or lie under keys of its top level, which then count as its worksheets. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "formats/sheets/fray-workbook-private.h"
#include "schema/fray-place.h"
#include "schema/fray-schema.h"

#include <glib/gi18n.h>

typedef struct {
  FraySheet *sheet;
  const FrayShape *shape; /* Of the table that the rows are for; may be NULL. */
  GHashTable *columns;    /* Positions plus one, by title. */
  guint row;
} Layout;

static gboolean
is_map (const FrayValue *value)
{
  return fray_value_kind (value) == FRAY_VALUE_MAP;
}

static gboolean
is_list (const FrayValue *value)
{
  return fray_value_kind (value) == FRAY_VALUE_LIST;
}

static guint
count_maps (FrayValue *container)
{
  guint maps = 0;
  FRAY_VALUE_EACH (item, container)
    maps += is_map (item);
  return maps;
}

/* Whether @map holds rows by id, rather than being one row whose fields are all maps. */
static gboolean
holds_rows_by_id (FrayValue *map)
{
  static const char *const fields[] = { "name", "description", "stats", "params" };

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    if (fray_value_get (map, fields[i]))
      return FALSE;
  return is_map (map) && fray_value_length (map) > 0 && count_maps (map) == fray_value_length (map);
}

/* The keys of @root under which there are rows. None if the rows are its own children. */
static GStrv
find_pages (FrayValue *root, const char *table)
{
  g_autoptr (GStrvBuilder) pages = g_strv_builder_new ();
  gboolean is_wrapper = count_maps (root) == 1 || fray_value_get (root, table ? table : "");

  FRAY_VALUE_EACH (value, root)
    is_wrapper |= is_list (value) && count_maps (value) > 0;
  FRAY_VALUE_EACH (value, is_map (root) && is_wrapper ? root : NULL) {
    gboolean holds_rows = is_list (value) ? count_maps (value) > 0 : holds_rows_by_id (value);
    if (holds_rows)
      g_strv_builder_add (pages, fray_value_key_at (root, value_index));
  }
  return g_strv_builder_end (pages);
}

static gboolean
set_cell (Layout *layout, guint column, const FrayValue *value, GError **error)
{
  FrayValueKind kind = fray_value_kind (value);
  FrayCellKind cell_kind = FRAY_CELL_TEXT;

  if (kind == FRAY_VALUE_NULL)
    return TRUE;
  if (kind == FRAY_VALUE_NUMBER)
    cell_kind = FRAY_CELL_NUMBER;
  else if (kind == FRAY_VALUE_BOOL)
    cell_kind = FRAY_CELL_BOOL;
  g_autofree char *text =
    kind == FRAY_VALUE_STRING ? g_strdup (fray_value_string (value)) : fray_json_write_line (value);
  return fray_sheet_set (layout->sheet, layout->row, column, text, cell_kind, error);
}

static gboolean
set_titled_cell (Layout *layout, const char *title, const FrayValue *value, GError **error)
{
  guint position = GPOINTER_TO_UINT (g_hash_table_lookup (layout->columns, title));

  if (position == 0) {
    position = g_hash_table_size (layout->columns) + 1;
    g_hash_table_insert (layout->columns, g_strdup (title), GUINT_TO_POINTER (position));
    if (!fray_sheet_set (layout->sheet, 0, position - 1, title, FRAY_CELL_TEXT, error))
      return FALSE;
  }
  return set_cell (layout, position - 1, value, error);
}

/* Whether a map under @key has a column for each of its own keys, as "stats" does, or is one cell of JSON. */
static gboolean
has_parts (const Layout *layout, const char *key)
{
  enum { LONGEST_KEY = 100 };
  const FrayField *field = layout->shape ? fray_shape_field (layout->shape, key) : NULL;

  if (!field)
    return !fray_key_is_users (key) && strlen (key) <= LONGEST_KEY;
  return field->kind == FRAY_FIELD_STATS || field->kind == FRAY_FIELD_LITERALS ||
         field->kind == FRAY_FIELD_TEXT || field->kind == FRAY_FIELD_MESSAGE;
}

static gboolean
add_fields (Layout *layout, FrayValue *row, GError **error)
{
  FRAY_VALUE_EACH (value, row) {
    const char *key = fray_value_key_at (row, value_index);
    /* PHP and Lua write an empty map as []. */
    gboolean reads_as_map = is_map (value) || (is_list (value) && fray_value_length (value) == 0);
    if (!reads_as_map || !has_parts (layout, key)) {
      if (!set_titled_cell (layout, key, value, error))
        return FALSE;
      continue;
    }
    FRAY_VALUE_EACH (part, value) {
      g_autofree char *title = g_strconcat (key, ".", fray_value_key_at (value, part_index), NULL);
      if (!set_titled_cell (layout, title, part, error))
        return FALSE;
    }
  }
  return TRUE;
}

/* The key of a row in a map is its id, unless the row has another. */
static gboolean
add_key (Layout *layout, const char *key, FrayValue *row, GError **error)
{
  g_autoptr (FrayValue) value = fray_value_new_string (key);

  FRAY_VALUE_EACH (field, row)
    if (g_ascii_strcasecmp (fray_value_key_at (row, field_index), "id") == 0) {
      g_autofree char *written = fray_json_write_line (field);
      gboolean is_same = fray_value_equal (field, value) || g_str_equal (written, key);
      return is_same || set_titled_cell (layout, "(key)", value, error);
    }
  return set_titled_cell (layout, "id", value, error);
}

static gboolean
add_rows (Layout *layout, FrayValue *rows, GCancellable *cancellable, GError **error)
{
  FraySheet *sheet = layout->sheet;

  sheet->row_keys = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (sheet->row_keys, g_strdup (""));
  FRAY_VALUE_EACH (row, rows) {
    const char *key = fray_value_key_at (rows, row_index);
    /* A null holds the place of an id that is not in use, and "$schema" is about the file. */
    if (fray_value_kind (row) == FRAY_VALUE_NULL || (key && *key == '$'))
      continue;
    layout->row = sheet->row_keys->len;
    g_ptr_array_add (sheet->row_keys, key ? g_strdup (key) : g_strdup_printf ("[%u]", row_index));
    if (!is_map (row)) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                   _ ("this is JSON, but not a list or a map of rows: “%s”, on line %u, is not in { }"),
                   (char *) sheet->row_keys->pdata[layout->row], fray_value_line (row));
      return FALSE;
    }
    if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
        (key && !add_key (layout, key, row, error)) || !add_fields (layout, row, error))
      return FALSE;
  }
  return TRUE;
}

/* A list of lists is a grid already. */
static gboolean
add_grid (Layout *layout, FrayValue *rows, GError **error)
{
  FRAY_VALUE_EACH (row, rows) {
    layout->row = row_index;
    if (!is_list (row) && !set_cell (layout, 0, row, error))
      return FALSE;
    FRAY_VALUE_EACH (cell, is_list (row) ? row : NULL)
      if (!set_cell (layout, cell_index, cell, error))
        return FALSE;
  }
  return TRUE;
}

static gboolean
check_format (const FrayValue *root, GError **error)
{
  const char *format = fray_value_get_string (root, "format");

  if (!format || !g_str_has_prefix (format, "fray-"))
    return TRUE;
  if (g_str_equal (format, FRAY_PACK_FORMAT))
    return fray_sheet_refuse_kind (_ ("a Fray pack"), error);
  if (g_str_equal (format, "fray-replay"))
    return fray_sheet_refuse_kind (_ ("a Fray replay"), error);
  return fray_sheet_refuse_kind (_ ("data that Fray wrote for another engine"), error);
}

gboolean
fray_json_rows_read (FraySheet *sheet, const char *text, const FraySheetOptions *options,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (FrayValue) root = fray_json_parse (bytes, NULL, NULL, cancellable, error);
  g_autoptr (GHashTable) columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Layout layout = { sheet, options->table ? fray_schema_table (options->table) : NULL, columns };
  FrayValue *rows = root;

  if (!root || !check_format (root, error))
    return FALSE;
  g_auto (GStrv) pages = find_pages (root, options->table);
  if (pages[0]) {
    sheet->pages = g_steal_pointer (&pages);
    sheet->page = g_strdup (options->page ? options->page : sheet->pages[0]);
    if (!g_strv_contains ((const char *const *) sheet->pages, sheet->page))
      return fray_workbook_fail_no_page (sheet, sheet->page, error);
    rows = fray_value_get (root, sheet->page);
  }
  if (is_list (rows) && is_list (fray_value_at (rows, 0)))
    return add_grid (&layout, rows, error);
  return add_rows (&layout, rows, cancellable, error);
}
