/* What the two halves of a preview share. */
#pragma once

#include "sheets/fray-import-private.h"

typedef struct {
  const FrayImport *import;
  const FraySheet *sheet;
  FrayImportPreview *preview;
  FrayValue *pack;         /* With any new stats. */
  FrayColumns *columns;    /* Of that pack. */
  FrayCellReader *readers; /* By the sheet's column; with no `column` where that is skipped. */
  int id_column;
  FrayValue *old_rows, *rows;
  FrayRowIndex *index;
  GHashTable *sheet_ids; /* The set of those in the id column. */
  GHashTable *taken;     /* The set of all ids, in the pack, in the sheet and made up. */
  GHashTable *seen;      /* The sheet's row, plus one, by the id or new name that it stands for. */
} FrayImportWork;

/* Takes @message. */
void fray_import_report (FrayImportWork *work, gboolean is_error, int row, int column, char *message);
/* Sets that own their strings. */
GHashTable *fray_id_set_new (void);
GHashTable *fray_id_set_of (FrayValue *rows);
/* The trimmed text of a cell of data; "" in a comment. */
char *fray_import_data_at (const FrayImportWork *work, guint row, guint column);
/* A new row called @name, with an id from fray_id_make(). */
FrayValue *fray_import_named_row (const char *name, GHashTable *taken);

/* Fills in `columns`, `readers` and `id_column`, and adds any new stats to `pack`. */
void fray_import_prepare_columns (FrayImportWork *work);
