#pragma once

#include "formats/sheets/fray-sheet.h"

/* Each fills in a new @sheet. A @delimiter of 0 is found out, and a NULL @page is the first. */
gboolean fray_csv_read (FraySheet *sheet, const char *text, char delimiter, GCancellable *cancellable,
                        GError **error);
gboolean fray_json_rows_read (FraySheet *sheet, const char *text, const FraySheetOptions *options,
                              GCancellable *cancellable, GError **error);
gboolean fray_xlsx_read (FraySheet *sheet, GBytes *bytes, const char *page, GCancellable *cancellable,
                         GError **error);
gboolean fray_ods_read (FraySheet *sheet, GBytes *bytes, const char *page, GCancellable *cancellable,
                        GError **error);
/* Says that the file is of another @kind, such as "an image". Always FALSE. */
gboolean fray_sheet_refuse_kind (const char *kind, GError **error);

GString *fray_csv_write (const FraySheet *sheet, char delimiter, const char *line_end);
GBytes *fray_xlsx_write (const FraySheet *sheet, GPtrArray *notes, GError **error);

/* Drops the error that binary arithmetic leaves in a formula's result: 95040.000000000015 is 95040. */
double fray_sheet_tidy_number (double number);
/* Such as #VALUE!. */
gboolean fray_cell_is_error (const char *text);
/* In CSV, text that a spreadsheet would run as a formula is guarded with an apostrophe. A spreadsheet keeps
 * that as part of the text, whatever it then saves as, so every reader of its files takes one off. */
const char *fray_cell_unguard (const char *text);
