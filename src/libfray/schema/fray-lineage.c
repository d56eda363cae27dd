/* The walk along `extends`, and reading through the rows that it finds. */
#include "schema/fray-lineage.h"

const char *
fray_row_value_parent_id (const FrayValue *row)
{
  return fray_value_get_string (row, "extends");
}

static gboolean
includes (const FrayLineage *lineage, const FrayValue *row)
{
  for (guint i = 0; i < lineage->length; i++)
    if (lineage->rows[i] == row)
      return TRUE;
  return FALSE;
}

FrayLineage
fray_lineage_find (FrayValue *row, FrayRowFinder find, gpointer table)
{
  FrayLineage lineage = { .length = 0 };

  while (row) {
    if (includes (&lineage, row)) {
      lineage.is_ring = row == lineage.rows[0];
      break;
    }
    if (lineage.length == FRAY_LONGEST_LINEAGE) {
      lineage.is_too_long = TRUE;
      break;
    }
    lineage.rows[lineage.length++] = row;

    const char *parent_id = fray_row_value_parent_id (row);
    row = parent_id ? find (table, parent_id) : NULL;
  }
  return lineage;
}

static FrayValue *
find_in_list (gpointer rows, const char *id)
{
  return fray_value_find (rows, id);
}

FrayLineage
fray_lineage_of (const FrayValue *rows, FrayValue *row)
{
  return fray_lineage_find (row, find_in_list, (gpointer) rows);
}

FrayValue *
fray_lineage_get (const FrayLineage *lineage, const char *key)
{
  FrayValue *value = NULL;

  for (guint i = 0; !value && i < lineage->length; i++)
    value = fray_value_get (lineage->rows[i], key);
  return value;
}

FrayValue *
fray_lineage_get_entry (const FrayLineage *lineage, const char *key, const char *name)
{
  FrayValue *value = NULL;

  for (guint i = 0; !value && i < lineage->length; i++)
    value = fray_value_get (fray_value_get (lineage->rows[i], key), name);
  return value;
}
