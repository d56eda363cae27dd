/* A table of a pack as flat columns: what an export writes, and what an import's columns can go to. */
#pragma once

#include "base/fray-value.h"
#include "formats/sheets/fray-sheet.h"
#include "schema/fray-schema.h"

typedef struct {
  char *key;              /* Its place in a row: "id", "stats.hp", "name.zh_CN". */
  char *header;           /* The shortest name that tells it from the others: "hp". */
  char *label;            /* For people: "HP". */
  const char *field_key;  /* "stats". */
  const char *part;       /* "hp", or NULL when the column is a whole field. */
  const char *stat_part;  /* "dex" in "stats.save.dex", for a stat with "per"; otherwise NULL. */
  FrayValue *stat_parts;  /* Then, all the values of that choice. */
  gboolean is_list;       /* Of a stat whose values are lists. */
  const FrayField *field; /* NULL for a key that the schema lacks. */
  FrayFieldKind kind;     /* Of its cells. */
  FrayValue *choices;     /* The rows that a cell names by id or by name, or NULL. */
  gboolean used;          /* An export has it. */
} FrayColumn;

typedef struct {
  FrayValue *pack;
  const FrayField *table;
  GPtrArray *all; /* Of FrayColumn. */

  /* Private. */
  GHashTable *by_key, *by_name;
} FrayColumns;

/* An unknown @table is an error that lists the tables. */
FrayColumns *fray_columns_new (FrayValue *pack, const char *table, GError **error);
void fray_columns_free (FrayColumns *columns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayColumns, fray_columns_free)

/* The column that a header stands for, or NULL: by key, or by name in any language, whatever the case and
 * spacing. A new "params.NAME", "name.LANGUAGE" or "x-KEY" is added to the columns. */
const FrayColumn *fray_columns_find (FrayColumns *columns, const char *header);

/* What @column has of @value, which is that of its field or its `part`. */
FrayValue *fray_column_pick (const FrayColumn *column, FrayValue *value);
/* @value as its cell reads; "" for NULL. */
char *fray_column_format (const FrayColumn *column, const FrayValue *value);

/* A header row, and a row for each of the table's. */
FraySheet *fray_sheet_from_table (FrayValue *pack, const char *table, GError **error);

/* Only the letters and digits of @text, in one case and one width: how names are compared. */
char *fray_name_fold (const char *text);
