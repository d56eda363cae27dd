/* A grid of cells, written as CSV, TSV or XLSX, and read from those, ODS or JSON. Rows and columns count from
 * 0, and stand where a spreadsheet shows them. All is safe on any thread. */
#pragma once

#include <gio/gio.h>

#define FRAY_SHEET_MAX_BYTES ((gsize) 256 << 20) /* Of a file, and of a workbook once unpacked. */
#define FRAY_SHEET_MAX_ROWS 200000
#define FRAY_SHEET_MAX_COLUMNS 16384
#define FRAY_SHEET_MAX_CELLS 20000000

typedef enum {
  FRAY_SHEET_CSV,
  FRAY_SHEET_TSV,
  FRAY_SHEET_XLSX,
} FraySheetFormat;

typedef enum {
  FRAY_CELL_TEXT,       /* Every cell of a CSV or TSV file is read as this. */
  FRAY_CELL_NUMBER,     /* Written with a decimal point, and no grouping. */
  FRAY_CELL_BOOL,       /* "true" or "false". */
  FRAY_CELL_DATE,       /* A number that the workbook shows as a date or a time. */
  FRAY_CELL_UNCOMPUTED, /* A formula whose result the workbook did not store. */
} FrayCellKind;

typedef struct {
  char *name;          /* Of the file, for messages; may be NULL. */
  char *page;          /* The worksheet's name, or NULL. */
  GStrv pages;         /* A workbook's visible worksheets, or NULL. */
  char *encoding;      /* Of a text file, or NULL. */
  char delimiter;      /* Of a CSV or TSV file, or 0. */
  GPtrArray *row_keys; /* Of rows read from JSON, each one's key or [index] there; otherwise NULL. */
  guint n_rows, n_columns;

  /* Private. */
  GPtrArray *rows;
  GStringChunk *texts;
  gsize n_cells;
} FraySheet;

/* Whatever is left at zero is found out. */
typedef struct {
  const char *encoding; /* Any name that iconv knows. */
  char delimiter;
  const char *page;
  const char *table; /* That the rows are for, which tells what nested JSON means. */
} FraySheetOptions;

FraySheet *fray_sheet_new (void);
void fray_sheet_free (FraySheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FraySheet, fray_sheet_free)

/* Fails past a limit. Empty text only makes the sheet large enough to have that cell. */
gboolean fray_sheet_set (FraySheet *sheet, guint row, guint column, const char *text, FrayCellKind kind,
                         GError **error);
/* Borrowed; "" where there is nothing. */
const char *fray_sheet_get (const FraySheet *sheet, guint row, guint column);
FrayCellKind fray_sheet_get_kind (const FraySheet *sheet, guint row, guint column);
/* No cell of @row from this column on has anything. */
guint fray_sheet_get_width (const FraySheet *sheet, guint row);

/* "C", and "C7". */
char *fray_sheet_column_letters (guint column);
char *fray_sheet_address (guint row, guint column);
/* Where a user finds the cell: its address or, in JSON, a path such as "[2].hp". */
char *fray_sheet_describe_place (const FraySheet *sheet, guint row, guint column);

/* Tells the format from the content. @name is for messages; @options may be NULL. An error in the domain
 * FRAY_ENCODING_ERROR is put right by naming the right encoding. */
FraySheet *fray_sheet_read (GBytes *bytes, const char *name, const FraySheetOptions *options,
                            GCancellable *cancellable, GError **error);

/* Whether @name ends as only a sheet's does. */
gboolean fray_sheet_has_readable_ending (const char *name);
/* By the ending of a file's name; anything else is an error that lists the three. */
gboolean fray_sheet_format_for_name (const char *name, FraySheetFormat *format, GError **error);
/* The same sheet always gives the same bytes. A cell too long for a workbook is left empty, and a message
 * that says so is added to @notes (of strings to free), when given. */
GBytes *fray_sheet_write (const FraySheet *sheet, FraySheetFormat format, GPtrArray *notes, GError **error);

/* Tab-separated text, as spreadsheets put it on the clipboard and take it from there. */
FraySheet *fray_sheet_from_clipboard (const char *text, GError **error);
char *fray_sheet_to_clipboard (const FraySheet *sheet);

typedef enum {
  FRAY_DECIMAL_UNKNOWN,
  FRAY_DECIMAL_POINT,
  FRAY_DECIMAL_COMMA,
} FrayDecimal;

typedef enum {
  FRAY_NUMBER_NONE,
  FRAY_NUMBER_READ,
  FRAY_NUMBER_AMBIGUOUS, /* Such as 1,200 when the decimal mark is unknown. */
} FrayNumberReading;

/* Reads a number as people type it: 0,5 or 1 200 or 30% or full-width digits. @decimal settles only what
 * could be read both ways. @shown, when given, is set to the decimal mark that the text itself proves, if
 * any. */
FrayNumberReading fray_sheet_read_number (const char *text, FrayDecimal decimal, double *number,
                                          FrayDecimal *shown);
/* @shown_marks are those that some numbers have shown, joined with |. Unknown unless there is just one. */
FrayDecimal fray_decimal_from_marks (guint shown_marks);
