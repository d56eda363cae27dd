/* Lays marks out as a grade book takes them. */
#include "formats/sheets/fray-marking-sheet.h"

#include "balance/fray-marking.h"

/* Scripts read these titles, so they are not translated. */
static const char *const first_columns[] = { "file", "passed", "failed", "error" };

static gboolean
set_cell (FraySheet *sheet, guint line, guint column, FrayValue *value, GError **error)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (fray_value_kind (value) == FRAY_VALUE_NUMBER)
    return fray_sheet_set (sheet, line, column, fray_number_format (fray_value_number (value, 0), digits),
                           FRAY_CELL_NUMBER, error);
  if (fray_value_kind (value) == FRAY_VALUE_BOOL)
    return fray_sheet_set (sheet, line, column, fray_value_bool (value) ? "1" : "0", FRAY_CELL_NUMBER, error);
  return fray_sheet_set (sheet, line, column, value ? fray_value_string (value) : "", FRAY_CELL_TEXT, error);
}

GBytes *
fray_marking_write_sheet (FrayValue *marking, FraySheetFormat format, GError **error)
{
  g_autoptr (FraySheet) sheet = fray_sheet_new ();
  const guint first_test = G_N_ELEMENTS (first_columns);
  gboolean fits = TRUE;

  for (guint i = 0; fits && i < first_test; i++)
    fits = fray_sheet_set (sheet, 0, i, first_columns[i], FRAY_CELL_TEXT, error);
  FRAY_VALUE_EACH (test, fray_value_get (marking, "tests"))
    fits = fits &&
           fray_sheet_set (sheet, 0, first_test + test_index, fray_test_title (test), FRAY_CELL_TEXT, error);
  FRAY_VALUE_EACH (pack, fray_value_get (marking, "packs")) {
    for (guint i = 0; fits && i < first_test; i++)
      fits = set_cell (sheet, pack_index + 1, i, fray_value_get (pack, first_columns[i]), error);
    FRAY_VALUE_EACH (result, fray_value_get (pack, "tests"))
      fits = fits && set_cell (sheet, pack_index + 1, first_test + result_index,
                               fray_value_get (result, "ok"), error);
  }
  return fits ? fray_sheet_write (sheet, format, NULL, error) : NULL;
}
