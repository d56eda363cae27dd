/* Reads one worksheet of an OpenDocument spreadsheet. All worksheets are in the part content.xml. */
#include "base/fray-value.h"
#include "formats/sheets/fray-workbook-private.h"

#define MOST_SPACES 1000 /* In one <text:s>. */

typedef struct {
  guint row, column, last_row;
} Merge;

/* The attributes of the cell being read. */
typedef struct {
  FrayCellKind kind;
  double number;
  gboolean truth;
  gboolean lacks_result; /* It has a formula, and no type of value. */
  guint repeats, rows_spanned;
  guint paragraphs; /* So far. */
} Cell;

typedef struct {
  FrayWorkbook book;
  const char *wanted_page; /* NULL for the first visible one. */
  GStrvBuilder *pages;
  GHashTable *hidden_styles; /* The set of the names of those that hide a worksheet. */
  GString *style;            /* The name of the one being read. */
  GArray *merges;

  guint ignored_depth; /* How deep in an element whose content is not wanted; otherwise 0. */
  gboolean in_cell, in_paragraph;
  guint row, row_repeats, column;
  Cell cell;
  GString *shown;  /* The cell's paragraphs. */
  GString *stored; /* Its text value, where that is not what it shows. */
} Reader;

static guint
read_count (const char **names, const char **values, const char *attribute)
{
  guint count = fray_xml_whole (fray_xml_attribute (names, values, attribute));
  return MAX (count, 1);
}

/* Empty rows and cells are repeated to the edge of the grid, far past the limits. */
static guint
advance (guint position, guint count)
{
  return MIN (position + count, G_MAXINT);
}

static void
start_table (Reader *reader, const char **names, const char **values)
{
  FraySheet *sheet = reader->book.sheet;
  const char *name = fray_xml_attribute (names, values, "name");
  gboolean visible =
    !g_hash_table_contains (reader->hidden_styles, fray_xml_attribute (names, values, "style-name"));
  gboolean wanted = reader->wanted_page ? g_str_equal (name, reader->wanted_page) : visible;

  if (visible)
    g_strv_builder_add (reader->pages, name);
  if (wanted && !sheet->page)
    sheet->page = g_strdup (name);
  else
    reader->ignored_depth = 1;
}

static void
start_cell (Reader *reader, const char **names, const char **values)
{
  static const char *const number_types[] = { "float", "percentage", "currency", NULL };
  const char *type = fray_xml_attribute (names, values, "value-type");
  const char *value = fray_xml_attribute (names, values, "value");
  Cell cell = { FRAY_CELL_TEXT };
  char *end = NULL;

  cell.number = g_ascii_strtod (value, &end);
  cell.truth = g_str_equal (fray_xml_attribute (names, values, "boolean-value"), "true");
  cell.lacks_result = !*type && *fray_xml_attribute (names, values, "formula");
  cell.repeats = read_count (names, values, "number-columns-repeated");
  cell.rows_spanned = read_count (names, values, "number-rows-spanned");
  if (g_strv_contains (number_types, type) && *value && !*end)
    cell.kind = FRAY_CELL_NUMBER;
  else if (g_strv_contains (number_types, type) && *fray_xml_attribute (names, values, "formula"))
    cell.lacks_result = TRUE;
  else if (g_str_equal (type, "boolean"))
    cell.kind = FRAY_CELL_BOOL;
  else if (g_str_equal (type, "date") || g_str_equal (type, "time"))
    cell.kind = FRAY_CELL_DATE;

  reader->cell = cell;
  reader->in_cell = TRUE;
  g_string_truncate (reader->shown, 0);
  g_string_assign (reader->stored, fray_xml_attribute (names, values, "string-value"));
}

/* The text of the cell that has just ended. May change its kind. */
static const char *
find_text (Reader *reader, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  Cell *cell = &reader->cell;
  const char *shown = reader->shown->str;

  /* A failed formula may be stored as 0. */
  if (fray_cell_is_error (shown)) {
    cell->kind = FRAY_CELL_TEXT;
    return shown;
  }
  /* LibreOffice gives an empty result a paragraph, but no type. */
  if (cell->lacks_result && cell->paragraphs == 0) {
    cell->kind = FRAY_CELL_UNCOMPUTED;
    return "=";
  }
  switch (cell->kind) {
  case FRAY_CELL_NUMBER:
    /* Keep the zeros of an id such as 007. */
    if (*shown == '0' && !shown[strspn (shown, "0123456789")] && g_ascii_strtod (shown, NULL) == cell->number)
      return shown;
    return fray_number_format (fray_sheet_tidy_number (cell->number), buffer);
  case FRAY_CELL_BOOL:
    return cell->truth ? "true" : "false";
  case FRAY_CELL_DATE:
    return *shown ? shown : "?";
  default:
    return fray_cell_unguard (reader->stored->len > 0 ? reader->stored->str : shown);
  }
}

static void
end_cell (Reader *reader, GError **error)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *text = find_text (reader, buffer);
  const Cell *cell = &reader->cell;

  for (guint down = 0; *text && down < reader->row_repeats; down++)
    for (guint across = 0; across < cell->repeats; across++)
      if (!fray_workbook_set_cell (&reader->book, reader->row + down, reader->column + across, text,
                                   cell->kind, error))
        return;
  if (*text && cell->rows_spanned > 1) {
    Merge merge = { reader->row, reader->column, reader->row + cell->rows_spanned - 1 };
    g_array_append_val (reader->merges, merge);
  }
  reader->column = advance (reader->column, cell->repeats);
  reader->in_cell = FALSE;
}

static void
start_in_cell (Reader *reader, const char *name, const char **names, const char **values)
{
  if (g_str_equal (name, "p") && !reader->in_paragraph) {
    if (reader->cell.paragraphs++ > 0)
      g_string_append_c (reader->shown, '\n');
    reader->in_paragraph = TRUE;
  } else if (!reader->in_paragraph || g_str_equal (name, "annotation")) {
    /* A comment or a drawing, which has paragraphs of its own. */
    reader->ignored_depth = 1;
  } else if (g_str_equal (name, "s")) {
    guint spaces = read_count (names, values, "c");
    for (guint i = 0; i < MIN (spaces, MOST_SPACES) && reader->shown->len < FRAY_SHEET_MAX_BYTES; i++)
      g_string_append_c (reader->shown, ' ');
  } else if (g_str_equal (name, "tab")) {
    g_string_append_c (reader->shown, '\t');
  } else if (g_str_equal (name, "line-break")) {
    g_string_append_c (reader->shown, '\n');
  }
}

static void
start_element (GMarkupParseContext *context, const char *element, const char **names, const char **values,
               gpointer data, GError **error)
{
  Reader *reader = data;
  const char *name = fray_xml_local_name (element);

  if (reader->ignored_depth > 0) {
    reader->ignored_depth++;
  } else if (reader->in_cell) {
    start_in_cell (reader, name, names, values);
  } else if (g_str_equal (name, "table-cell")) {
    start_cell (reader, names, values);
  } else if (g_str_equal (name, "covered-table-cell")) {
    /* What lies under a merged cell does not show. */
    reader->column = advance (reader->column, read_count (names, values, "number-columns-repeated"));
    reader->ignored_depth = 1;
  } else if (g_str_equal (name, "table-row")) {
    reader->row_repeats = read_count (names, values, "number-rows-repeated");
    reader->column = 0;
  } else if (g_str_equal (name, "table")) {
    start_table (reader, names, values);
  } else if (g_str_equal (name, "style")) {
    g_string_assign (reader->style, fray_xml_attribute (names, values, "name"));
  } else if (g_str_equal (name, "table-properties") &&
             g_str_equal (fray_xml_attribute (names, values, "display"), "false")) {
    g_hash_table_add (reader->hidden_styles, g_strdup (reader->style->str));
  }
}

static void
end_element (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Reader *reader = data;
  const char *name = fray_xml_local_name (element);

  if (reader->ignored_depth > 0)
    reader->ignored_depth--;
  else if (reader->in_paragraph)
    reader->in_paragraph = !g_str_equal (name, "p");
  else if (reader->in_cell && g_str_equal (name, "table-cell"))
    end_cell (reader, error);
  else if (g_str_equal (name, "table-row"))
    reader->row = advance (reader->row, reader->row_repeats);
}

static void
add_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  Reader *reader = data;
  if (reader->in_paragraph && reader->ignored_depth == 0)
    g_string_append_len (reader->shown, text, (gssize) length);
}

gboolean
fray_ods_read (FraySheet *sheet, GBytes *bytes, const char *page, GCancellable *cancellable, GError **error)
{
  static const GMarkupParser parser = { start_element, end_element, add_text };
  g_autoptr (GStrvBuilder) pages = g_strv_builder_new ();
  g_autoptr (GHashTable) hidden_styles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) merges = g_array_new (FALSE, FALSE, sizeof (Merge));
  g_autoptr (GString) style = g_string_new (NULL);
  g_autoptr (GString) shown = g_string_new (NULL);
  g_autoptr (GString) stored = g_string_new (NULL);
  Reader reader = { .book = { sheet, bytes, cancellable },
                    .wanted_page = page,
                    .pages = pages,
                    .hidden_styles = hidden_styles,
                    .style = style,
                    .merges = merges,
                    .shown = shown,
                    .stored = stored };

  if (!fray_workbook_parse_part (&reader.book, "/content.xml", &parser, &reader, error))
    return FALSE;
  sheet->pages = g_strv_builder_end (pages);
  if (!sheet->page)
    return fray_workbook_fail_no_page (sheet, page, error);
  for (guint i = 0; i < merges->len; i++) {
    const Merge *merge = &g_array_index (merges, Merge, i);
    if (!fray_workbook_fill_down (&reader.book, merge->row, merge->column, merge->last_row, error))
      return FALSE;
  }
  return TRUE;
}
