/* A long table has a row for each value, and a column of keys that says what the value is:
 *
 *     id     | stat   | value
 *     knight | hp     | 30
 *     knight | attack | 8
 *
 * Each different key gets a mapping, after those of the sheet's columns, as if it were a column's title. */
#include "formats/sheets/fray-import-layout-private.h"

static const char *const key_titles[] = {
  "stat",      "statid",   "statname", "statistic", "attribute", "attr", "property", "key", "field",
  "parameter", "variable", "param",    "属性",      "属性名",    "参数", "字段",     NULL,
};
static const char *const value_titles[] = {
  "value", "val", "amount", "statvalue", "basestat", "basevalue", "值", "数值", "属性值", NULL,
};

/* The first column whose cell in @row is one of @titles, or -1. */
static int
find_title (const FraySheet *sheet, guint row, const char *const *titles)
{
  enum { LONGEST_TITLE = 40 };

  for (guint i = 0; i < fray_sheet_get_width (sheet, row); i++) {
    const char *text = fray_sheet_get (sheet, row, i);
    gboolean may_be_title = *text && *text != '#' && strlen (text) < LONGEST_TITLE;
    g_autofree char *folded = may_be_title ? fray_name_fold (text) : NULL;
    if (folded && g_strv_contains (titles, folded))
      return (int) i;
  }
  return -1;
}

gboolean
fray_import_is_long_header (const FrayImport *import, guint row)
{
  return find_title (import->sheet, row, key_titles) >= 0 &&
         find_title (import->sheet, row, value_titles) >= 0;
}

gboolean
fray_import_is_long (const FrayImport *import)
{
  return import->mapping_of_row && import->mappings[import->key_column].action == FRAY_MAP_KEYS &&
         import->mappings[import->value_column].action == FRAY_MAP_VALUES;
}

/* The titles are not enough: a table may have a stat called "value", and a choice called "attribute". */
static gboolean
reads_as_long (const FrayImport *import, guint key_column, guint value_column)
{
  g_autoptr (GHashTable) identities = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean names_a_column = FALSE, repeats_a_row = FALSE;

  for (guint row = import->first_row; row < import->sheet->n_rows; row++) {
    if (fray_import_glance_at_row (import, row) != FRAY_ROW_IS_DATA)
      continue;
    FrayRowFacts facts = fray_import_survey_row (import, row);
    const char *identity = facts.id ? facts.id : facts.name;
    if (!identity)
      identity = fray_sheet_get (import->sheet, row, facts.first);
    repeats_a_row |= !g_hash_table_add (identities, (gpointer) identity);
    names_a_column =
      names_a_column || fray_import_find_column (import, fray_sheet_get (import->sheet, row, key_column));
  }
  if (!import->mappings[key_column].column)
    return names_a_column || repeats_a_row;
  return repeats_a_row && (names_a_column || !import->mappings[value_column].column);
}

/* The ids of a long table are often titled after the kind of row: "fighter", or "fighter_id". */
static void
map_id_column (FrayImport *import)
{
  g_autofree char *kind = fray_name_fold (import->columns->table->shape->name);
  g_autofree char *kind_id = g_strconcat (kind, "id", NULL);
  int position = find_title (import->sheet, import->header_row, (const char *[]){ kind, kind_id, NULL });

  for (guint i = 0; i < import->n_mappings; i++)
    if (fray_column_is_id (fray_import_column_at (import, i)))
      return;
  if (position >= 0 && import->mappings[position].action == FRAY_MAP_UNKNOWN) {
    import->mappings[position].action = FRAY_MAP_COLUMN;
    import->mappings[position].column = fray_columns_find (import->columns, "id");
  }
}

static void
map_keys (FrayImport *import)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (FrayMapping));
  /* Positions in `all`, by a key's column or, where it has none, by its text. */
  g_autoptr (GHashTable) positions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_array_append_vals (all, import->mappings, import->n_mappings);
  import->mapping_of_row = g_new0 (guint, import->sheet->n_rows);
  for (guint row = import->first_row; row < import->sheet->n_rows; row++) {
    g_autofree char *key = fray_cell_trim (fray_sheet_get (import->sheet, row, import->key_column));
    if (!*key || fray_import_glance_at_row (import, row) != FRAY_ROW_IS_DATA)
      continue;
    const FrayColumn *column = fray_import_find_column (import, key);
    const char *name = column ? column->key : key;
    if (!g_hash_table_contains (positions, name)) {
      FrayMapping mapping = { g_strdup (key), column ? FRAY_MAP_COLUMN : FRAY_MAP_UNKNOWN, column, row,
                              import->key_column };
      g_hash_table_insert (positions, g_strdup (name), GUINT_TO_POINTER (all->len));
      g_array_append_val (all, mapping);
    }
    import->mapping_of_row[row] = GPOINTER_TO_UINT (g_hash_table_lookup (positions, name));
  }
  g_free (import->mappings);
  import->n_mappings = all->len;
  import->mappings = g_array_steal (all, NULL);
}

void
fray_import_map_long_table (FrayImport *import)
{
  int keys = find_title (import->sheet, import->header_row, key_titles);
  int values = find_title (import->sheet, import->header_row, value_titles);

  if (keys < 0 || values < 0 || !reads_as_long (import, keys, values))
    return;
  import->key_column = keys;
  import->value_column = values;
  import->mappings[keys].action = FRAY_MAP_KEYS;
  import->mappings[keys].column = NULL;
  import->mappings[values].action = FRAY_MAP_VALUES;
  import->mappings[values].column = NULL;
  map_id_column (import);
  map_keys (import);
}
