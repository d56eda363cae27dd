/* Finds the header of a sheet, and what each column is. */
#include "model/fray-error.h"
#include "sheets/fray-import-private.h"

#include <glib/gi18n.h>

#define ROWS_TO_SEARCH 100
#define MOST_HEADER_ROWS 6
#define LONGEST_HEADER 200

static const FrayColumn *
column_named_at (const FrayImport *import, guint row, guint column)
{
  const char *text = fray_sheet_get (import->sheet, row, column);
  return *text && *text != '#' && strlen (text) < LONGEST_HEADER ? fray_columns_find (import->columns, text)
                                                                 : NULL;
}

static gboolean
identifies_rows (const FrayColumn *column)
{
  return column && (g_str_equal (column->field_key, "id") || g_str_equal (column->field_key, "name"));
}

/* How many different columns @row names. */
static guint
rate_header (const FrayImport *import, guint row)
{
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < fray_sheet_get_width (import->sheet, row); i++) {
    const FrayColumn *column = column_named_at (import, row, i);
    if (column)
      g_hash_table_add (named, (gpointer) column);
  }
  return g_hash_table_size (named);
}

/* The first row that names the most columns; failing that, the first of the widest. */
static guint
find_header (const FrayImport *import)
{
  guint best = 0, best_rating = 0, widest = 0;

  for (guint row = 0, searched = 0; row < import->sheet->n_rows && searched < ROWS_TO_SEARCH; row++) {
    guint width = fray_sheet_get_width (import->sheet, row), rating = rate_header (import, row);
    searched += width > 0;
    if (rating > best_rating || (best_rating == 0 && width > widest)) {
      best = row;
      best_rating = rating;
      widest = width;
    }
  }
  return best;
}

static gboolean
is_type_name (const char *text)
{
  return g_regex_match_simple (
    "^\\s*(u?int(eger|\\d*)|long|short|byte|float\\d*|double|decimal|num(ber)?|real|bool(ean)?|flag|str(ing)?"
    "|text|json|enum|list|array|map|整数|小数|数字|字符串|文本|布尔)([?,;:#&(<\\[].*)?\\s*$",
    text, G_REGEX_CASELESS, 0);
}

/* Such as: string, int, int. A column may have a type of the game's own, but no number. */
static gboolean
is_type_row (const FrayImport *import, guint row)
{
  guint types = 0, others = 0;
  double number = 0;

  for (guint i = 0; i < fray_sheet_get_width (import->sheet, row); i++) {
    const char *text = fray_sheet_get (import->sheet, row, i);
    const FrayColumn *column = import->mappings[i].column;
    gboolean is_type = *text && is_type_name (text);
    if (!*text || *text == '#')
      continue;
    if (!is_type && ((column && g_str_equal (column->key, "id")) ||
                     fray_sheet_read_number (text, FRAY_DECIMAL_POINT, &number, NULL) != FRAY_NUMBER_NONE))
      return FALSE;
    /* In some tables the data are types. */
    if (column && column->kind == FRAY_FIELD_TYPE && is_type)
      continue;
    *(is_type ? &types : &others) += 1;
  }
  return types >= 2 && types > others;
}

/* A further row of labels or keys has no number, and either repeats the meaning of the header, or stands
 * under merged cells: it names columns and leaves the id and name empty. */
static gboolean
is_label_row (const FrayImport *import, guint row)
{
  guint repeats = 0, named = 0, identities = 0;
  double number = 0;

  for (guint i = 0; i < fray_sheet_get_width (import->sheet, row); i++) {
    const char *text = fray_sheet_get (import->sheet, row, i);
    const FrayColumn *column = column_named_at (import, row, i), *above = import->mappings[i].column;
    if (fray_sheet_read_number (text, FRAY_DECIMAL_POINT, &number, NULL) != FRAY_NUMBER_NONE)
      return FALSE;
    named += column != NULL;
    repeats += column && column == above && (identifies_rows (above) || above->kind == FRAY_FIELD_NUMBER) &&
               !g_str_equal (text, fray_sheet_get (import->sheet, import->header_row, i));
    identities += identifies_rows (above) && *text && column != above;
  }
  return repeats > 0 || (named > 0 && identities == 0);
}

static gboolean
repeats_header (const FrayImport *import, guint row)
{
  guint width = fray_sheet_get_width (import->sheet, row);
  for (guint i = 0; i < width; i++)
    if (!g_str_equal (fray_sheet_get (import->sheet, row, i),
                      fray_sheet_get (import->sheet, import->header_row, i)))
      return FALSE;
  return width > 1 && width == fray_sheet_get_width (import->sheet, import->header_row);
}

gboolean
fray_import_skips_row (const FrayImport *import, guint row)
{
  guint width = fray_sheet_get_width (import->sheet, row), first = 0;

  while (first < width && !*fray_sheet_get (import->sheet, row, first))
    first++;
  if (first == width)
    return TRUE;
  const char *text = fray_sheet_get (import->sheet, row, first);
  const FrayColumn *column =
    import->mappings[first].action == FRAY_MAP_COLUMN ? import->mappings[first].column : NULL;
  text += strspn (text, " ");
  if (*text != '#' || fray_cell_is_error (text))
    return repeats_header (import, row);
  /* A name may be "#1 Fan", and a colour "#ff0000". */
  gboolean may_be_data =
    column && (column->kind == FRAY_FIELD_TEXT || column->kind == FRAY_FIELD_STRING) && first + 1 < width;
  return !may_be_data || !text[1] || text[1] == '#' || text[1] == ' ';
}

static void
map_from_cell (FrayImport *import, guint row, guint position)
{
  FrayMapping *mapping = &import->mappings[position];

  g_free (mapping->title);
  mapping->title = fray_cell_trim (fray_sheet_get (import->sheet, row, position));
  mapping->column = *mapping->title == '#' ? NULL : column_named_at (import, row, position);
  mapping->action = mapping->column ? FRAY_MAP_COLUMN : FRAY_MAP_UNKNOWN;
  if (*mapping->title == '#')
    mapping->action = FRAY_MAP_SKIP;
}

/* Moves `first_row` past the rest of the header, taking what that says of the columns. */
static void
read_lower_header (FrayImport *import)
{
  guint end = MIN (import->sheet->n_rows, import->header_row + MOST_HEADER_ROWS);

  for (guint row = import->first_row; row < end; row++) {
    gboolean is_comment = fray_import_skips_row (import, row), has_types = is_type_row (import, row);
    gboolean has_labels = !has_types && is_label_row (import, row);
    if (!is_comment && !has_types && !has_labels)
      return;
    for (guint i = 0; has_labels && i < fray_sheet_get_width (import->sheet, row); i++) {
      const FrayMapping *mapping = &import->mappings[i];
      /* A merged "Stats" over its parts is no column itself. */
      gboolean is_group = mapping->column && (mapping->column->kind == FRAY_FIELD_STATS ||
                                              mapping->column->kind == FRAY_FIELD_LITERALS);
      if (*fray_sheet_get (import->sheet, row, i) && mapping->action != FRAY_MAP_SKIP &&
          (!*mapping->title || is_group || (!mapping->column && column_named_at (import, row, i))))
        map_from_cell (import, row, i);
    }
    import->first_row = row + 1;
  }
}

void
fray_import_set_header_row (FrayImport *import, guint row)
{
  const FraySheet *sheet = import->sheet;
  g_autofree gboolean *has_data = g_new0 (gboolean, sheet->n_columns + 1);

  import->header_row = row;
  import->first_row = row + 1;
  for (guint i = 0; i < sheet->n_columns; i++) {
    map_from_cell (import, row, i);
    /* A cell merged downwards has its text in the row above. */
    if (!*import->mappings[i].title && row > 0 && column_named_at (import, row - 1, i))
      map_from_cell (import, row - 1, i);
  }
  read_lower_header (import);

  for (guint data = import->first_row; data < sheet->n_rows; data++)
    for (guint i = fray_import_skips_row (import, data) ? 0 : fray_sheet_get_width (sheet, data); i > 0;
         i--) {
      const char *text = fray_sheet_get (sheet, data, i - 1);
      has_data[i - 1] |= text[strspn (text, " \t")] != '\0';
    }
  for (guint i = 0; i < sheet->n_columns; i++) {
    FrayMapping *mapping = &import->mappings[i];
    if (*mapping->title)
      continue;
    g_free (mapping->title);
    mapping->title = fray_sheet_column_letters (i);
    mapping->action = has_data[i] ? FRAY_MAP_UNKNOWN : FRAY_MAP_SKIP;
  }
}

FrayImport *
fray_import_new (FrayValue *pack, const char *table, FraySheet *sheet, GError **error)
{
  g_autoptr (FrayImport) import = g_new0 (FrayImport, 1);

  import->sheet = sheet;
  import->mappings = g_new0 (FrayMapping, sheet->n_columns + 1);
  import->columns = fray_columns_new (pack, table, error);
  if (!import->columns)
    return NULL;
  fray_import_set_header_row (import, find_header (import));
  return g_steal_pointer (&import);
}

static FrayImport *
read_page (FrayValue *pack, const char *table, GBytes *bytes, const char *name,
           const FraySheetOptions *options, GCancellable *cancellable, GError **error)
{
  FraySheet *sheet = fray_sheet_read (bytes, name, options, cancellable, error);
  if (sheet && sheet->delimiter && fray_sheet_get (sheet, 0, 0)[0] == '{') {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, _ ("%s: expected a sheet, but this is JSON"),
                 sheet->name ? sheet->name : "");
    g_clear_pointer (&sheet, fray_sheet_free);
  }
  return sheet ? fray_import_new (pack, table, sheet, error) : NULL;
}

static guint
rate_page (const FrayImport *import)
{
  g_autofree char *page = fray_name_fold (import->sheet->page);
  return g_str_equal (page, import->columns->table->key) ? G_MAXUINT
                                                         : rate_header (import, import->header_row);
}

FrayImport *
fray_import_read (FrayValue *pack, const char *table, GBytes *bytes, const char *name,
                  const FraySheetOptions *options, GCancellable *cancellable, GError **error)
{
  enum { MOST_PAGES_TO_TRY = 20 };
  g_autoptr (FrayImport) best = read_page (pack, table, bytes, name, options, cancellable, error);
  if (!best || !best->sheet->pages || (options && options->page) || rate_page (best) == G_MAXUINT)
    return g_steal_pointer (&best);

  g_auto (GStrv) pages = g_strdupv (best->sheet->pages);
  for (char **page = pages; *page; page++) {
    g_autofree char *folded = fray_name_fold (*page);
    if (g_str_equal (folded, table))
      return read_page (pack, table, bytes, name, &(FraySheetOptions){ .page = *page }, cancellable, error);
  }
  for (guint i = 1; pages[i] && i < MOST_PAGES_TO_TRY; i++) {
    /* A worksheet that cannot be read is just not the one. */
    FrayImport *other =
      read_page (pack, table, bytes, name, &(FraySheetOptions){ .page = pages[i] }, cancellable, NULL);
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
  for (guint i = 0; i < import->sheet->n_columns; i++)
    g_free (import->mappings[i].title);
  g_free (import->mappings);
  fray_columns_free (import->columns);
  fray_sheet_free (import->sheet);
  g_free (import);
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
    g_autofree char *address = fray_sheet_address (problem->row, MAX (problem->column, 0));
    g_string_append_printf (text, "%s%s%s: ", sheet->page ? sheet->page : "", sheet->page ? "!" : "",
                            address);
  }
  g_string_append_printf (text, "%s: %s", problem->is_error ? _ ("error") : _ ("warning"), problem->message);
  return g_string_free (text, FALSE);
}
