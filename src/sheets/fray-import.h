/* Brings a sheet into a table of a pack. Make a FrayImport, let the user change its mapping, and ask for a
 * preview after each change; the preview holds the new pack. Nothing here changes the pack that it is given,
 * and all is safe on any one thread. */
#pragma once

#include "sheets/fray-columns.h"

typedef enum {
  FRAY_MAP_UNKNOWN,  /* Skipped, with a warning. */
  FRAY_MAP_SKIP,     /* Empty, a comment, or skipped by the user. */
  FRAY_MAP_COLUMN,   /* Goes to `column`. */
  FRAY_MAP_NEW_STAT, /* Becomes a stat named after its title. */
} FrayMapAction;

/* What becomes of one column of the sheet. Set `action` and `column` freely. */
typedef struct {
  char *title; /* Its header, or else its letters. */
  FrayMapAction action;
  const FrayColumn *column; /* One of the import's `columns`. */
} FrayMapping;

typedef struct {
  FraySheet *sheet;
  FrayColumns *columns;
  guint header_row;
  guint first_row;       /* Of the data. May be set. */
  FrayMapping *mappings; /* One for each column of the sheet. */
  FrayDecimal decimal;   /* Set it to answer a preview's `asks_decimal`. */
} FrayImport;

/* Takes @sheet, finds its header and maps its columns. Fails only for an unknown @table. */
FrayImport *fray_import_new (FrayValue *pack, const char *table, FraySheet *sheet, GError **error);
/* The same from a file's bytes. Unless @options name a worksheet, takes the one named after @table, or else
 * the one whose header fits best. */
FrayImport *fray_import_read (FrayValue *pack, const char *table, GBytes *bytes, const char *name,
                              const FraySheetOptions *options, GCancellable *cancellable, GError **error);
void fray_import_free (FrayImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayImport, fray_import_free)

/* Overrules the header that was found, and maps every column afresh. */
void fray_import_set_header_row (FrayImport *import, guint row);
/* Whether the table's rows have stats, so that FRAY_MAP_NEW_STAT is on offer. */
gboolean fray_import_takes_stats (const FrayImport *import);

typedef struct {
  gboolean is_error;
  int row, column; /* In the sheet; either is -1 when it concerns no single one. */
  char *message;
} FrayImportProblem;

typedef struct {
  guint row, column;    /* In the sheet. */
  char *id;             /* Of the pack's row. */
  gboolean is_new;      /* The row is. */
  char *key;            /* Of the column. */
  char *before, *after; /* As cells read; `before` is "" where there was nothing. */
} FrayImportChange;

typedef struct {
  FrayValue *root;  /* The pack after the import; NULL when there is any error. */
  GArray *problems; /* Of FrayImportProblem; of errors, the first hundred. */
  GArray *changes;  /* Of FrayImportChange, row by row. */
  guint errors;
  guint added, changed, unchanged; /* Rows. */
  gboolean asks_decimal;           /* Some number reads two ways. */
} FrayImportPreview;

/* NULL only when cancelled. */
FrayImportPreview *fray_import_preview (const FrayImport *import, GCancellable *cancellable);
void fray_import_preview_free (FrayImportPreview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayImportPreview, fray_import_preview_free)

/* "FILE: PAGE!C7: error: MESSAGE". */
char *fray_import_describe (const FrayImport *import, const FrayImportProblem *problem);
