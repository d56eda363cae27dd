#pragma once

#include "sheets/fray-import.h"

/* @text without the blanks, of any script, at its ends. */
char *fray_cell_trim (const char *text);
/* Such as #VALUE!. */
gboolean fray_cell_is_error (const char *text);
/* Whether @row of the sheet is a comment, or repeats the header. */
gboolean fray_import_skips_row (const FrayImport *import, guint row);

/* Finds rows by id, or by name in any language. */
typedef struct FrayRowIndex FrayRowIndex;

#define FRAY_ROW_NONE (-1)
#define FRAY_ROW_SEVERAL (-2)

FrayRowIndex *fray_row_index_new (FrayValue *rows);
void fray_row_index_free (FrayRowIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayRowIndex, fray_row_index_free)
int fray_row_index_by_id (const FrayRowIndex *index, const char *id);
/* By the exact name or, failing that, by a name or id that differs only in case, spacing or leading zeros. */
int fray_row_index_by_name (FrayRowIndex *index, const char *name);

/* Turns the cells of one column into values. */
typedef struct {
  const FrayColumn *column;
  FrayRowIndex *choices; /* Of the column's, if it has any. */
  FrayDecimal decimal;
  char delimiter; /* Of the sheet, which hints at the decimal mark when nothing shows it. */
  gboolean met_ambiguity;
} FrayCellReader;

/* @text is trimmed and not empty. */
FrayValue *fray_cell_read (FrayCellReader *reader, const char *text, FrayCellKind kind, GError **error);

/* An id made from a name, and not in the set @taken, to which it is added. Borrowed from the set. */
const char *fray_id_make (const char *name, GHashTable *taken);
