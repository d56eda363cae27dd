/* How an import makes out a sheet's layout: its header, and which of its rows are data. */
#pragma once

#include "formats/sheets/fray-import-private.h"

/* fray-import-header.c */

/* How well @row would do as the header: the number of different columns that it names. */
guint fray_import_rate_header (const FrayImport *import, guint row);
guint fray_import_find_header (const FrayImport *import);
/* The column of the pack that @title names, or NULL. */
const FrayColumn *fray_import_find_column (const FrayImport *import, const char *title);
void fray_import_clear_mappings (FrayImport *import);

/* fray-import-labels.c */

/* Whether @row, which lies just under the header, holds labels, types or flags. */
gboolean fray_import_is_label_row (const FrayImport *import, guint row);
gboolean fray_import_is_type_row (const FrayImport *import, guint row);

/* fray-import-groups.c */

/* Names and maps each column that stands under a merged header by both titles, where that helps. */
void fray_import_map_groups (FrayImport *import);

/* fray-import-long.c */

/* Whether @row has the titles of a long table's columns of keys and of values. */
gboolean fray_import_is_long_header (const FrayImport *import, guint row);
/* If the sheet is a long table, adds a mapping for each of its keys. */
void fray_import_map_long_table (FrayImport *import);

/* fray-import-rows.c */

typedef enum {
  FRAY_ROW_IS_DATA,
  FRAY_ROW_IS_EMPTY,
  FRAY_ROW_IS_HEADER,
  /* The rest are passed over, and listed. */
  FRAY_ROW_IS_ABOVE_HEADER,
  FRAY_ROW_IS_LABELS,
  FRAY_ROW_IS_COMMENT,
  FRAY_ROW_IS_REPEATED_HEADER,
  FRAY_ROW_IS_NOTE,
  FRAY_ROW_IS_SUMMARY,
} FrayRowKind;

/* What a row's filled cells are. Its texts are borrowed from the sheet, and not trimmed. */
typedef struct {
  guint filled;          /* How many. */
  guint first;           /* The column of the first. */
  const char *id, *name; /* NULL where the row has none. */
  gboolean has_number;
  gboolean is_mapped; /* Some cell is in a column that is imported. */
} FrayRowFacts;

FrayRowFacts fray_import_survey_row (const FrayImport *import, guint row);
/* Whether the pack has the row already, by its exact id or, with no id, by its name. */
gboolean fray_import_pack_has_row (const FrayImport *import, const FrayRowFacts *facts);
/* Tells only empty rows, comments and repeats of the header from data. */
FrayRowKind fray_import_glance_at_row (const FrayImport *import, guint row);
/* The kind of each row of the sheet, under the present mapping. To free. Sets @decimal to the mark that the
 * user gave or the numbers show, if any. */
FrayRowKind *fray_import_classify_rows (const FrayImport *import, FrayDecimal *decimal);

/* fray-import-summaries.c */

/* Changes the kind of the rows of data that sum up others, such as Total and Max. */
void fray_import_mark_summaries (const FrayImport *import, FrayDecimal decimal, FrayRowKind *kinds);
