#pragma once

#include "formats/sheets/fray-import.h"
#include "formats/sheets/fray-sheet-private.h"

/* @text without the blanks, of any script, at its ends. */
char *fray_cell_trim (const char *text);
/* Such as =SUM(B2:B9) in a text file, or a workbook's formula that has no result. */
gboolean fray_cell_is_formula (const char *text);
gboolean fray_cell_is_blank (const char *text);
/* Whether @text is written as ids are and titles are not: "bat", "light-cruiser", "E003". Accepts NULL. */
gboolean fray_cell_is_plain_id (const char *text);
/* Whether an id made from @text would lose a sign that may tell it from another, as in "Fire+". */
gboolean fray_cell_has_signs (const char *text);

/* Each accepts NULL. */
gboolean fray_column_is_id (const FrayColumn *column);
/* The id, or the name in any language. */
gboolean fray_column_identifies_rows (const FrayColumn *column);
gboolean fray_column_takes_numbers (const FrayColumn *column);

/* The column of the pack that the mapping at @position goes to, or NULL. */
const FrayColumn *fray_import_column_at (const FrayImport *import, guint position);
/* The position of the mapping that a cell follows: its column's or, for a long table's value, its key's. */
guint fray_import_mapping_of_cell (const FrayImport *import, guint row, guint column);

/* A FrayRowIndex finds rows by id, or by name in any language. */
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
  gboolean met_ambiguity;
} FrayCellReader;

/* @text is trimmed and not empty. */
FrayValue *fray_cell_read (FrayCellReader *reader, const char *text, FrayCellKind kind, GError **error);

/* An id made from a name, and not in the set @taken, to which it is added. Borrowed from the set. */
const char *fray_id_make (const char *name, GHashTable *taken);
