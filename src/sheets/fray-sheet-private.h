#pragma once

#include "sheets/fray-sheet.h"

/* Each fills in a new @sheet. */
gboolean fray_csv_read (FraySheet *sheet, GBytes *bytes, const FraySheetOptions *options,
                        GCancellable *cancellable, GError **error);
gboolean fray_xlsx_read (FraySheet *sheet, GBytes *bytes, const char *page, GCancellable *cancellable,
                         GError **error);

GString *fray_csv_write (const FraySheet *sheet, char delimiter, const char *line_end);
GBytes *fray_xlsx_write (const FraySheet *sheet, GPtrArray *notes, GError **error);

/* Drops the error that binary arithmetic leaves in a formula's result: 95040.000000000015 is 95040. */
double fray_sheet_tidy_number (double number);
