/* Finds the header of a sheet, and what each column is. */
#include "formats/sheets/fray-import-layout-private.h"

#define ROWS_TO_SEARCH 100
#define MOST_HEADER_ROWS 12
#define LONGEST_TITLE 200

const FrayColumn *
fray_import_find_column (const FrayImport *import, const char *title)
{
  if (!*title || *title == '#' || strlen (title) >= LONGEST_TITLE)
    return NULL;
  return fray_columns_find (import->columns, title);
}

static const FrayColumn *
column_named_at (const FrayImport *import, guint row, guint column)
{
  return fray_import_find_column (import, fray_sheet_get (import->sheet, row, column));
}

static gboolean
is_filled (const FrayImport *import, guint row, guint column)
{
  return !fray_cell_is_blank (fray_sheet_get (import->sheet, row, column));
}

guint
fray_import_rate_header (const FrayImport *import, guint row)
{
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < fray_sheet_get_width (import->sheet, row); i++) {
    const FrayColumn *column = column_named_at (import, row, i);
    if (column)
      g_hash_table_add (named, (gpointer) column);
  }
  return g_hash_table_size (named) + (fray_import_is_long_header (import, row) ? 2 : 0);
}

/* The first row that names the most columns; failing that, the first of the widest. */
guint
fray_import_find_header (const FrayImport *import)
{
  guint best = 0, best_rating = 0, widest = 0;

  if (import->sheet->row_keys)
    return 0;
  for (guint row = 0, searched = 0; row < import->sheet->n_rows && searched < ROWS_TO_SEARCH; row++) {
    guint width = fray_sheet_get_width (import->sheet, row);
    guint rating = fray_import_rate_header (import, row);
    searched += width > 0;
    if (rating > best_rating || (best_rating == 0 && width > widest)) {
      best = row;
      best_rating = rating;
      widest = width;
    }
  }
  return best;
}

static void
map_from_cell (FrayImport *import, guint row, guint position)
{
  FrayMapping *mapping = &import->mappings[position];

  g_free (mapping->title);
  mapping->title = fray_cell_trim (fray_sheet_get (import->sheet, row, position));
  mapping->title_row = row;
  mapping->title_column = position;
  mapping->column = fray_import_find_column (import, mapping->title);
  mapping->action = mapping->column ? FRAY_MAP_COLUMN : FRAY_MAP_UNKNOWN;
  if (*mapping->title == '#')
    mapping->action = FRAY_MAP_SKIP;
}

/* Whether the cell at @position of a lower @row of the header is a better title than the column has. */
static gboolean
is_better_title (const FrayImport *import, guint row, guint position)
{
  const FrayMapping *mapping = &import->mappings[position];
  const FrayColumn *column = mapping->column;

  if (!is_filled (import, row, position) || mapping->action == FRAY_MAP_SKIP)
    return FALSE;
  if (!*mapping->title || (!column && column_named_at (import, row, position)))
    return TRUE;
  /* A title that is merged over its parts is no column itself. */
  if (column && (column->kind == FRAY_FIELD_STATS || column->kind == FRAY_FIELD_LITERALS))
    return TRUE;
  return mapping->title_row + 1 == row && !fray_column_is_id (column) &&
         is_filled (import, row, position + 1) && !*import->mappings[position + 1].title;
}

/* The row of types under the header, with no number before it; failing that, the header's own row. Any
 * rows between the two are part of the header, whatever they say. */
static guint
find_type_row (const FrayImport *import, guint end)
{
  for (guint row = import->header_row + 1; row < end; row++) {
    FrayRowFacts facts = fray_import_survey_row (import, row);
    if (fray_import_is_type_row (import, row))
      return row;
    if (facts.has_number || fray_import_pack_has_row (import, &facts) || fray_cell_is_plain_id (facts.id))
      break;
  }
  return import->header_row;
}

/* Moves `first_row` past the rest of the header, taking what that says of the columns. */
static void
read_lower_header (FrayImport *import)
{
  guint end = MIN (import->sheet->n_rows, import->header_row + MOST_HEADER_ROWS);
  guint type_row = find_type_row (import, end);

  for (guint row = import->first_row; row < end; row++) {
    gboolean has_types = fray_import_is_type_row (import, row);
    gboolean has_labels = !has_types && fray_import_is_label_row (import, row);
    if (!has_types && !has_labels && row > type_row &&
        fray_import_glance_at_row (import, row) == FRAY_ROW_IS_DATA)
      return;
    /* One cell alone is a note. */
    if (has_labels && fray_import_survey_row (import, row).filled > 1)
      for (guint i = 0; i < fray_sheet_get_width (import->sheet, row); i++)
        if (is_better_title (import, row, i))
          map_from_cell (import, row, i);
    import->first_row = row + 1;
  }
}

/* A column with no title goes by its letters, and is unknown only if it holds something. */
static void
name_untitled_columns (FrayImport *import)
{
  const FraySheet *sheet = import->sheet;
  g_autofree gboolean *has_data = g_new0 (gboolean, sheet->n_columns + 1);

  for (guint row = import->first_row; row < sheet->n_rows; row++)
    if (fray_import_glance_at_row (import, row) == FRAY_ROW_IS_DATA)
      for (guint i = 0; i < fray_sheet_get_width (sheet, row); i++)
        has_data[i] = has_data[i] || is_filled (import, row, i);
  for (guint i = 0; i < sheet->n_columns; i++) {
    FrayMapping *mapping = &import->mappings[i];
    if (*mapping->title)
      continue;
    g_free (mapping->title);
    mapping->title = fray_sheet_column_letters (i);
    mapping->action = has_data[i] ? FRAY_MAP_UNKNOWN : FRAY_MAP_SKIP;
  }
}

void
fray_import_clear_mappings (FrayImport *import)
{
  for (guint i = 0; i < import->n_mappings; i++)
    g_free (import->mappings[i].title);
  import->n_mappings = 0;
  g_clear_pointer (&import->mappings, g_free);
  g_clear_pointer (&import->mapping_of_row, g_free);
}

void
fray_import_set_header_row (FrayImport *import, guint row)
{
  fray_import_clear_mappings (import);
  import->n_mappings = import->sheet->n_columns;
  import->mappings = g_new0 (FrayMapping, import->n_mappings + 1);
  import->top_row = row;
  import->header_row = row;
  import->first_row = row + 1;

  for (guint i = 0; i < import->n_mappings; i++) {
    map_from_cell (import, row, i);
    /* A cell merged downwards has its text in the row above. */
    if (!*import->mappings[i].title && row > 0 && column_named_at (import, row - 1, i)) {
      map_from_cell (import, row - 1, i);
      import->top_row = row - 1;
    }
  }
  if (!import->sheet->row_keys)
    read_lower_header (import);
  fray_import_map_groups (import);
  name_untitled_columns (import);
  fray_import_map_long_table (import);
}
