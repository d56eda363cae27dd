/* The report of the import window: its questions, the summary of a preview, and the problems. */
#pragma once

#include "formats/sheets/fray-import.h"

#include <gtk/gtk.h>

/* The report's buttons invoke these actions of the window. */
#define FRAY_IMPORT_SET_ENCODING "import.set-encoding" /* With its name. */
#define FRAY_IMPORT_SET_DECIMAL "import.set-decimal"   /* With "." or ",". */
#define FRAY_IMPORT_KEEP_ROW "import.keep-row"         /* With the row, from 0. */

/* Each adds to @box, and returns the first answer to its question, or NULL if it asks none. */
GtkWidget *fray_import_report_add_preview (GtkWidget *box, const FrayImport *import,
                                           const FrayImportPreview *preview);
/* @readings are from fray_encoding_list_readings(). */
GtkWidget *fray_import_report_add_readings (GtkWidget *box, const GPtrArray *readings);

/* Such as "1.500 is 1500". */
char *fray_import_describe_decimal (const char *number, FrayDecimal decimal);
