/* What the readers of XLSX and ODS share. Both formats are ZIP archives of XML parts. A part streams through
 * GMarkup, so memory goes with the cells and not with the XML. */
#pragma once

#include "formats/sheets/fray-sheet-private.h"

typedef struct {
  FraySheet *sheet; /* Being filled. */
  GBytes *bytes;
  GCancellable *cancellable;
  gsize unpacked, copied; /* Bytes so far. Each has a limit. */
} FrayWorkbook;

/* Passes the part at @path, which begins with a slash, to @parser. A NULL @path is a missing part. */
gboolean fray_workbook_parse_part (FrayWorkbook *book, const char *path, const GMarkupParser *parser,
                                   gpointer data, GError **error);
/* As fray_sheet_set(), within a limit on all the text that is copied. Shared strings, merges and repeats
 * multiply text that is unpacked only once. */
gboolean fray_workbook_set_cell (FrayWorkbook *book, guint row, guint column, const char *text,
                                 FrayCellKind kind, GError **error);
/* A cell that is merged downwards belongs to each of its rows: copies it as far as @last_row. */
gboolean fray_workbook_fill_down (FrayWorkbook *book, guint row, guint column, guint last_row,
                                  GError **error);

/* Both are always FALSE. The second lists the sheet's `pages`. */
gboolean fray_workbook_fail_damaged (const char *detail, GError **error);
gboolean fray_workbook_fail_no_page (const FraySheet *sheet, const char *page, GError **error);

/* The media type of a ZIP archive, as its parts show it: an office document's own, or that of any archive. A
 * damaged one counts as XLSX, whose reader says what is wrong. */
char *fray_workbook_find_type (GBytes *bytes);

#define FRAY_MEDIA_XLSX "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
#define FRAY_MEDIA_ODS "application/vnd.oasis.opendocument.spreadsheet"

/* @name without its namespace prefix. */
const char *fray_xml_local_name (const char *name);
/* The value of the first attribute with that local name; "" when there is none. */
const char *fray_xml_attribute (const char **names, const char **values, const char *wanted);
/* The whole number at the start of @text, at most G_MAXINT; 0 when there is none. */
guint fray_xml_whole (const char *text);
