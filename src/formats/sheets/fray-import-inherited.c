/* Keeps an import from giving a row, as its own, a value that it has anyway by inheritance or by default. A
 * sheet that was exported with those filled in has one in every such cell.
 *
 * This runs once all the cells are in, since the same sheet may change what a row inherits. Each row then
 * ends up with just the values that the sheet shows. A new row is left as it was typed. */
#include "formats/sheets/fray-import-work-private.h"
#include "formats/sheets/fray-resolver.h"
#include "model/fray-list-edit.h"

#include <glib/gi18n.h>

/* One field of one row, filled in three ways. */
typedef struct {
  guint position;
  const FrayField *field;
  FrayValue *imported; /* With the sheet's cells. */
  FrayValue *without;  /* Without this row's, but with those of the rows that it extends. */
  FrayValue *before;   /* Without any. */
} Readings;

typedef struct {
  FrayImportWork *work;
  FrayResolver *old_rows, *new_rows;
  Readings readings; /* Of the last change, which the next often shares. */
} Pass;

static void
clear_readings (Readings *readings)
{
  fray_value_unref (readings->imported);
  fray_value_unref (readings->without);
  fray_value_unref (readings->before);
}

static void
read_field (Pass *pass, guint position, const FrayField *field)
{
  if (pass->readings.field == field && pass->readings.position == position)
    return;

  FrayValue *row = fray_value_at (pass->work->rows, position);
  FrayValue *old = fray_value_at (pass->work->old_rows, position);
  g_autoptr (FrayValue) without =
    fray_map_with (row, field->key, fray_value_ref (fray_value_get (old, field->key)));

  clear_readings (&pass->readings);
  pass->readings = (Readings){
    .position = position,
    .field = field,
    .imported = fray_resolver_fill_field (pass->new_rows, row, field),
    .without = fray_resolver_fill_field (pass->new_rows, without, field),
    .before = fray_resolver_fill_field (pass->old_rows, old, field),
  };
}

/* Whether @column is one entry of a map whose entries are inherited one by one. A text's languages are not.
 */
static gboolean
is_entry (const FrayColumn *column)
{
  return column->part &&
         (column->field->kind == FRAY_FIELD_STATS || column->field->kind == FRAY_FIELD_LITERALS);
}

static gboolean
agree (const FrayColumn *column, FrayValue *one, FrayValue *other)
{
  if (is_entry (column)) {
    one = fray_column_pick (column, fray_value_get (one, column->part));
    other = fray_column_pick (column, fray_value_get (other, column->part));
  }
  return one && fray_value_equal (one, other);
}

/* A new map, with what @old has at the path of @keys in place of what @map has. NULL if that leaves it empty,
 * and @old is NULL too. */
static FrayValue *
restore (FrayValue *map, FrayValue *old, const char *const *keys)
{
  if (!*keys || (old && fray_value_kind (old) != FRAY_VALUE_MAP))
    return fray_value_ref (old);

  FrayValue *copy =
    fray_map_with (map, *keys, restore (fray_value_get (map, *keys), fray_value_get (old, *keys), keys + 1));
  if (!old && fray_value_length (copy) == 0)
    g_clear_pointer (&copy, fray_value_unref);
  return copy;
}

/* Takes @change back if its row has that value anyway. */
static gboolean
take_back (Pass *pass, const FrayImportChange *change, guint position)
{
  FrayImportWork *work = pass->work;
  const FrayColumn *column = g_hash_table_lookup (work->columns->by_key, change->key);
  FrayValue *row = fray_value_at (work->rows, position);

  if (!column || !column->field || column->field->required || change->is_new ||
      (is_entry (column) && *change->before))
    return FALSE;

  const Readings *readings = &pass->readings;
  read_field (pass, position, column->field);
  if (agree (column, readings->imported, readings->without)) {
    const char *keys[] = { column->field_key, is_entry (column) ? column->part : NULL, column->stat_part,
                           NULL };
    fray_value_replace_at (work->rows, position,
                           restore (row, fray_value_at (work->old_rows, position), keys));
    return TRUE;
  }
  if (agree (column, readings->imported, readings->before))
    fray_import_report (
      work, FALSE, (int) change->row, (int) change->column,
      g_strdup_printf (_ ("%s: the sheet changes what “%s” inherits, so that row now has the old "
                          "value as its own; clear this cell to let it inherit the new one"),
                       column->header, change->id));
  return FALSE;
}

static guint
count_changed_rows (const GArray *changes)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < changes->len; i++)
    if (!g_array_index (changes, FrayImportChange, i).is_new)
      g_hash_table_add (ids, g_array_index (changes, FrayImportChange, i).id);
  return g_hash_table_size (ids);
}

void
fray_import_keep_inheriting (FrayImportWork *work)
{
  FrayImportPreview *preview = work->preview;
  const char *table = work->columns->table->key;
  g_autoptr (FrayResolver) old_rows = fray_resolver_new (work->pack, table, work->old_rows);
  g_autoptr (FrayResolver) new_rows = fray_resolver_new (work->pack, table, work->rows);
  FrayRowIndex *index = fray_row_index_new (work->rows);
  Pass pass = { work, old_rows, new_rows };
  FrayImportChange *changes = (FrayImportChange *) preview->changes->data;
  guint kept = 0;

  /* Those that are taken back gather at the end. */
  for (guint i = 0; i < preview->changes->len; i++) {
    FrayImportChange change = changes[i];
    int position = fray_row_index_by_id (index, change.id);
    if (position >= 0 && take_back (&pass, &change, position))
      continue;
    changes[i] = changes[kept];
    changes[kept++] = change;
  }
  clear_readings (&pass.readings);
  fray_row_index_free (index);
  if (kept == preview->changes->len)
    return;
  g_array_set_size (preview->changes, kept);
  guint changed = count_changed_rows (preview->changes);
  preview->unchanged += preview->changed - changed;
  preview->changed = changed;
}
