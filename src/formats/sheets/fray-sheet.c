/* The grid of cells that every format is read into and written from, and the names of its cells. */
#include "base/fray-error.h"
#include "formats/sheets/fray-sheet-private.h"

#include <glib/gi18n.h>

/* A row begins with room for as many cells as the one above has, up to this. */
#define USUAL_WIDTH 64

typedef struct {
  const char *text;
  FrayCellKind kind;
} Cell;

static void
free_row (gpointer row)
{
  if (row)
    g_array_unref (row);
}

FraySheet *
fray_sheet_new (void)
{
  FraySheet *sheet = g_new0 (FraySheet, 1);
  sheet->rows = g_ptr_array_new_with_free_func (free_row);
  sheet->texts = g_string_chunk_new (1 << 16);
  return sheet;
}

void
fray_sheet_free (FraySheet *sheet)
{
  if (!sheet)
    return;
  g_free (sheet->name);
  g_free (sheet->page);
  g_strfreev (sheet->pages);
  g_free (sheet->encoding);
  g_clear_pointer (&sheet->row_keys, g_ptr_array_unref);
  g_ptr_array_unref (sheet->rows);
  g_string_chunk_free (sheet->texts);
  g_free (sheet);
}

guint
fray_sheet_get_width (const FraySheet *sheet, guint row)
{
  const GArray *cells = row < sheet->rows->len ? sheet->rows->pdata[row] : NULL;
  return cells ? cells->len : 0;
}

gboolean
fray_sheet_set (FraySheet *sheet, guint row, guint column, const char *text, FrayCellKind kind,
                GError **error)
{
  guint width = fray_sheet_get_width (sheet, row);
  gsize n_cells = sheet->n_cells + (*text && column >= width ? column + 1 - width : 0);

  if (row >= FRAY_SHEET_MAX_ROWS || column >= FRAY_SHEET_MAX_COLUMNS || n_cells > FRAY_SHEET_MAX_CELLS) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT,
                 _ ("the sheet is past the limit of %d rows, %d columns or %d cells"), FRAY_SHEET_MAX_ROWS,
                 FRAY_SHEET_MAX_COLUMNS, FRAY_SHEET_MAX_CELLS);
    return FALSE;
  }
  sheet->n_rows = MAX (sheet->n_rows, row + 1);
  sheet->n_columns = MAX (sheet->n_columns, column + 1);
  sheet->n_cells = n_cells;
  if (!*text && column >= width)
    return TRUE;

  if (row >= sheet->rows->len)
    g_ptr_array_set_size (sheet->rows, (int) row + 1);
  if (!sheet->rows->pdata[row])
    sheet->rows->pdata[row] = g_array_sized_new (
      FALSE, TRUE, sizeof (Cell), row > 0 ? MIN (fray_sheet_get_width (sheet, row - 1), USUAL_WIDTH) : 0);
  GArray *cells = sheet->rows->pdata[row];
  if (column >= width)
    g_array_set_size (cells, column + 1);
  g_array_index (cells, Cell, column) = (Cell){ g_string_chunk_insert (sheet->texts, text), kind };
  return TRUE;
}

static Cell
get_cell (const FraySheet *sheet, guint row, guint column)
{
  if (column >= fray_sheet_get_width (sheet, row))
    return (Cell){ NULL };
  return g_array_index ((GArray *) sheet->rows->pdata[row], Cell, column);
}

const char *
fray_sheet_get (const FraySheet *sheet, guint row, guint column)
{
  const char *text = get_cell (sheet, row, column).text;
  return text ? text : "";
}

FrayCellKind
fray_sheet_get_kind (const FraySheet *sheet, guint row, guint column)
{
  return get_cell (sheet, row, column).kind;
}

char *
fray_sheet_column_letters (guint column)
{
  GString *letters = g_string_new (NULL);
  for (guint left = column + 1; left > 0; left = (left - 1) / 26)
    g_string_prepend_c (letters, (char) ('A' + (left - 1) % 26));
  return g_string_free (letters, FALSE);
}

char *
fray_sheet_address (guint row, guint column)
{
  g_autofree char *letters = fray_sheet_column_letters (column);
  return g_strdup_printf ("%s%u", letters, row + 1);
}

char *
fray_sheet_describe_place (const FraySheet *sheet, guint row, guint column)
{
  if (!sheet->row_keys || row >= sheet->row_keys->len)
    return fray_sheet_address (row, column);
  return g_strconcat (sheet->row_keys->pdata[row], row > 0 ? "." : "", fray_sheet_get (sheet, 0, column),
                      NULL);
}

gboolean
fray_cell_is_error (const char *text)
{
  static const char *const errors[] = { "#VALUE!", "#DIV/0!", "#REF!",  "#NAME?",  "#N/A", "#NUM!",
                                        "#NULL!",  "#SPILL!", "#CALC!", "#ERROR!", NULL };

  /* LibreOffice has further errors, such as Err:502. */
  if (*text == 'E')
    return g_str_has_prefix (text, "Err:") && strspn (text + 4, "0123456789") == 3 && !text[7];
  return *text == '#' && g_strv_contains (errors, text);
}

gboolean
fray_sheet_format_for_name (const char *name, FraySheetFormat *format, GError **error)
{
  static const char *const endings[] = {
    [FRAY_SHEET_CSV] = ".csv", [FRAY_SHEET_TSV] = ".tsv", [FRAY_SHEET_XLSX] = ".xlsx"
  };
  g_autofree char *shown = g_utf8_make_valid (name, -1);
  g_autofree char *lower = g_ascii_strdown (name, -1);

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (lower, endings[i])) {
      *format = i;
      return TRUE;
    }
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, _ ("%s: a sheet’s name ends in .csv, .tsv or .xlsx"),
               shown);
  return FALSE;
}

GBytes *
fray_sheet_write (const FraySheet *sheet, FraySheetFormat format, GPtrArray *notes, GError **error)
{
  if (format == FRAY_SHEET_XLSX)
    return fray_xlsx_write (sheet, notes, error);

  GString *text = fray_csv_write (sheet, format == FRAY_SHEET_CSV ? ',' : '\t', "\r\n");
  /* Excel takes text for UTF-8 only after a byte-order mark. */
  if (!g_str_is_ascii (text->str))
    g_string_prepend (text, "\xef\xbb\xbf");
  return g_string_free_to_bytes (text);
}

FraySheet *
fray_sheet_from_clipboard (const char *text, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (FraySheet) sheet = fray_sheet_new ();
  return fray_csv_read (sheet, valid, '\t', NULL, error) ? g_steal_pointer (&sheet) : NULL;
}

char *
fray_sheet_to_clipboard (const FraySheet *sheet)
{
  return g_string_free (fray_csv_write (sheet, '\t', "\n"), FALSE);
}
