/* Brings a sheet into a table of a pack. Make a FrayImport, let the user change its mapping, and ask for a
 * preview after each change; the preview holds the new pack. Nothing here changes the pack that it is given,
 * and all is safe on any one thread. */
#pragma once

#include "formats/sheets/fray-columns.h"

typedef enum {
  FRAY_MAP_UNKNOWN,  /* Skipped, with a warning. */
  FRAY_MAP_SKIP,     /* Empty, a comment, or skipped by the user. */
  FRAY_MAP_COLUMN,   /* Goes to `column`. */
  FRAY_MAP_NEW_STAT, /* Becomes a stat named after its title. */
  FRAY_MAP_KEYS,     /* In a long table, says what each row's value is. */
  FRAY_MAP_VALUES,   /* In a long table, holds that value. */
} FrayMapAction;

/* What becomes of one column of the sheet, or of one key of a long table. Set `action` and `column` freely.
 */
typedef struct {
  char *title; /* Its header, or else its letters. */
  FrayMapAction action;
  const FrayColumn *column;      /* One of the import's `columns`. */
  guint title_row, title_column; /* The cell that gave the title. */
} FrayMapping;

typedef struct FrayRowIndex FrayRowIndex;

typedef struct {
  FraySheet *sheet;
  FrayColumns *columns;
  guint header_row;
  FrayMapping *mappings; /* One for each column of the sheet, then one for each key of a long table. */
  guint n_mappings;
  FrayDecimal decimal; /* Set it to answer a preview's `ambiguous_number`. */

  /* For a sheet that can be read as a long table, the position of each row's key in `mappings`, or 0 where it
   * has none. For any other, NULL. */
  guint *mapping_of_row;
  guint key_column, value_column;

  /* Private. */
  guint top_row, first_row; /* The header's first row, and the first after its last. */
  GHashTable *kept_rows;
  FrayRowIndex *old_rows; /* The pack's. */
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
/* Has a row under the header imported, though it looks like a note, a summary or the like. */
void fray_import_keep_row (FrayImport *import, guint row);
/* Whether the sheet is read as a long table (id, stat, value). It is not once the user has mapped its column
 * of keys or of values to something else, and the mappings of its keys then count for nothing. */
gboolean fray_import_is_long (const FrayImport *import);
/* How many of the `mappings` count. */
guint fray_import_count_mappings (const FrayImport *import);
/* Whether the table's rows have stats, so that FRAY_MAP_NEW_STAT is on offer. */
gboolean fray_import_takes_stats (const FrayImport *import);

typedef struct {
  gboolean is_error;
  int row, column; /* In the sheet; either is -1 when it concerns no single one. */
  char *message;
  gboolean can_keep_row; /* It lists a row that was passed over, which fray_import_keep_row() would take. */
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
  char *ambiguous_number;          /* The first that reads two ways, such as 1,500, or NULL. */
} FrayImportPreview;

/* NULL only when cancelled. */
FrayImportPreview *fray_import_preview (const FrayImport *import, GCancellable *cancellable);
void fray_import_preview_free (FrayImportPreview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayImportPreview, fray_import_preview_free)

/* "FILE: PAGE!C7: error: MESSAGE". */
char *fray_import_describe (const FrayImport *import, const FrayImportProblem *problem);
