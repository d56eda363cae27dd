/* What the parts of a preview share. */
#pragma once

#include "formats/sheets/fray-import-layout-private.h"

typedef struct {
  const FrayImport *import;
  const FraySheet *sheet;
  FrayImportPreview *preview;
  FrayRowKind *kinds; /* By the sheet's row. */
  FrayDecimal decimal;
  FrayValue *pack;         /* With any new stats. */
  FrayColumns *columns;    /* Of that pack. */
  FrayCellReader *readers; /* By mapping; with no `column` where that is skipped. */
  int id_column;
  FrayValue *old_rows, *rows;
  GHashTable *sheet_ids; /* The set of those in the id column. */
  GHashTable *taken;     /* The set of all ids, in the pack, in the sheet and made up. */
  GHashTable *targets;   /* The pack's rows that the sheet has touched, by their id or new name. */
  GHashTable *given;     /* In a long table, the row plus one that first filled each cell of a target. */
} FrayImportWork;

/* fray-import-preview.c */

/* Takes @message. */
void fray_import_report (FrayImportWork *work, gboolean is_error, int row, int column, char *message);
/* Sets that own their strings. */
GHashTable *fray_id_set_new (void);
GHashTable *fray_id_set_of (FrayValue *rows);
/* The trimmed text of a cell; "" in a row that is not data. */
char *fray_import_data_at (const FrayImportWork *work, guint row, guint column);

/* fray-import-columns.c */

/* Fills in `columns`, `readers` and `id_column`, and adds any new stats to `pack`. */
void fray_import_prepare_columns (FrayImportWork *work);

/* fray-import-match.c */

/* Which row of the pack a row of the sheet is. */
typedef struct {
  int position; /* Or FRAY_ROW_NONE, for a new one. */
  guint column; /* Of the cell that told. */
  char *text;   /* Of that cell or, if it is an id that had to be made into one, the result. To free. */
  gboolean is_made_id;
} FrayRowMatch;

/* Fills in `sheet_ids`, and adds them to `taken`. */
void fray_import_collect_ids (FrayImportWork *work);
/* FALSE after reporting an error. */
gboolean fray_import_match_row (FrayImportWork *work, guint row, FrayRowMatch *match);

/* fray-import-apply.c */

/* Brings a row of data into `rows`, and counts it. */
void fray_import_apply_row (FrayImportWork *work, guint row);

/* fray-import-inherited.c */

/* Once all rows are in: takes back the changes that give a row only what it inherits, or a default. */
void fray_import_keep_inheriting (FrayImportWork *work);
