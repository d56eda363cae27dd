/* Brings the cells of one row of the sheet into a row of the pack. */
#include "formats/sheets/fray-import-work-private.h"
#include "formats/sheets/fray-steps-cells.h"
#include "schema/fray-literal.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

/* A row of the pack that the sheet has touched. A long table comes back to it once for each value. */
typedef struct {
  guint first_row; /* In the sheet. */
  guint position;  /* In the pack's table. */
  gboolean is_new, is_changed;
} Target;

/* Shown text may be plain in the pack and by language in the sheet, or the other way round. This gives the
 * part of the field that a cell of @column stands for in @row; NULL is the whole. */
static const char *
part_for (const FrayColumn *column, const FrayValue *row, const char *text)
{
  FrayValue *old = fray_value_get (row, column->field_key);
  const char *part = column->part;

  if (!column->field || (column->field->kind != FRAY_FIELD_TEXT && column->field->kind != FRAY_FIELD_MESSAGE))
    return part;
  if (part)
    return fray_value_string (old) && g_str_equal (part, "en") ? NULL : part;
  FRAY_VALUE_EACH (language, old) {
    if (g_strcmp0 (fray_value_string (language), text) == 0)
      return fray_value_key_at (old, language_index);
    if (fray_value_string (language) == fray_value_text (old, NULL))
      part = fray_value_key_at (old, language_index);
  }
  return part;
}

/* Takes @value. */
static void
put_in_row (FrayValue *row, const FrayColumn *column, const char *part, FrayValue *value)
{
  FrayValue *old = fray_value_get (row, column->field_key);

  if (column->stat_part) {
    FrayValue *parts = fray_literal_spread (fray_value_get (old, part), column->stat_parts);
    fray_value_put (parts, column->stat_part, value);
    value = parts;
  }
  if (part) {
    FrayValue *map = fray_value_kind (old) == FRAY_VALUE_MAP ? fray_value_copy (old) : fray_value_new_map ();
    if (fray_value_string (old) && column->kind == FRAY_FIELD_STRING)
      fray_value_add (map, "en", fray_value_ref (old));
    fray_value_put (map, part, value);
    value = map;
  }
  fray_value_put (row, column->field_key, value);
}

static gboolean
means_the_same (const FrayValue *old, const FrayValue *value)
{
  double number = 0;
  return fray_value_equal (old, value) ||
         (fray_value_kind (value) == FRAY_VALUE_NUMBER && fray_value_to_number (old, &number) &&
          number == fray_value_number (value, 0));
}

/* Puts @value in place of @old in @row. FALSE if that is no change. */
static gboolean
change_row (const FrayImportWork *work, FrayValue *row, const FrayColumn *column, const char *part,
            const FrayValue *old, FrayValue *value)
{
  const char *table = work->columns->table->key;

  if (fray_steps_cell_has_maps (table, column, value))
    return fray_steps_cell_put_maps (table, column, value, row);
  if (means_the_same (old, value))
    return FALSE;
  put_in_row (row, column, part, fray_value_ref (value));
  return TRUE;
}

/* A column of shown text with no language of its own must not undo one that names the language @part. */
static gboolean
check_rival (FrayImportWork *work, guint row, guint position, const char *part, const char *text)
{
  const FrayColumn *column = work->readers[position].column;

  for (guint i = 0; !column->part && i < fray_sheet_get_width (work->sheet, row); i++) {
    const FrayColumn *rival = work->readers[i].column;
    if (!rival || g_strcmp0 (rival->part, part ? part : "en") != 0 ||
        !g_str_equal (rival->field_key, column->field_key))
      continue;
    g_autofree char *other = fray_cell_trim (fray_sheet_get (work->sheet, row, i));
    if (*other && !g_str_equal (other, text)) {
      fray_import_report (work, TRUE, (int) row, (int) position,
                          g_strdup_printf (_ ("“%s” and “%s” are both the column %s; skip one"),
                                           work->import->mappings[position].title,
                                           work->import->mappings[i].title, rival->key));
      return FALSE;
    }
  }
  return TRUE;
}

static void
import_cell (FrayImportWork *work, guint row, guint position, FrayValue *target, gboolean is_new)
{
  guint mapping = fray_import_mapping_of_cell (work->import, row, position);
  FrayCellReader *reader = &work->readers[mapping];
  const FrayColumn *column = reader->column;
  g_autofree char *text = fray_cell_trim (fray_sheet_get (work->sheet, row, position));

  const char *part = part_for (column, target, text);
  gboolean is_shown =
    column->field && (column->field->kind == FRAY_FIELD_TEXT || column->field->kind == FRAY_FIELD_MESSAGE);
  if (is_shown && mapping == position && !check_rival (work, row, position, part, text))
    return;
  FrayValue *whole = fray_value_get (target, column->field_key),
            *old = fray_column_pick (column, part ? fray_value_get (whole, part) : whole);
  g_autofree char *before = fray_column_format (column, old);
  g_autofree char *trimmed = fray_cell_trim (before);
  FrayCellKind kind = fray_sheet_get_kind (work->sheet, row, position);
  /* A cell as it was exported changes nothing, however it might be read. */
  if (g_str_equal (text, trimmed) && kind != FRAY_CELL_DATE && kind != FRAY_CELL_UNCOMPUTED)
    return;

  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) value = fray_cell_read (reader, text, kind, &error);
  if (reader->met_ambiguity && !work->preview->ambiguous_number)
    work->preview->ambiguous_number = g_strdup (text);
  if (!value) {
    fray_import_report (work, TRUE, (int) row, (int) position,
                        g_strdup_printf ("%s: %s", column->header, error->message));
  } else if (change_row (work, target, column, part, old, value)) {
    FrayImportChange change = { row,
                                position,
                                g_strdup (fray_row_value_id (target)),
                                is_new,
                                g_strdup (column->key),
                                g_steal_pointer (&before),
                                fray_column_format (column, value) };
    g_array_append_val (work->preview->changes, change);
  }
}

/* In a text file, a delimiter too many pushes every later cell of its row into the wrong column. */
static gboolean
check_width (FrayImportWork *work, guint row)
{
  guint width = fray_sheet_get_width (work->sheet, row), header_width = 0;

  for (guint above = work->import->top_row; above < work->import->first_row; above++)
    header_width = MAX (header_width, fray_sheet_get_width (work->sheet, above));
  if (!work->sheet->delimiter || width <= header_width ||
      work->import->mappings[width - 1].action != FRAY_MAP_UNKNOWN)
    return TRUE;
  fray_import_report (
    work, TRUE, (int) row, (int) width - 1,
    g_strdup_printf (
      _ (
        "this cell is past the last header; put quotes around any cell of the row that holds “%c”, or skip this column"),
      work->sheet->delimiter));
  return FALSE;
}

/* In a long table, whether no earlier row has filled the same cell of @target. One that differs is an error.
 */
static gboolean
is_first_value (FrayImportWork *work, const Target *target, guint row, guint column)
{
  guint position = fray_import_mapping_of_cell (work->import, row, column);
  g_autofree char *key = g_strdup_printf ("%u %u", target->position, position);
  guint earlier = GPOINTER_TO_UINT (g_hash_table_lookup (work->given, key));

  if (earlier == 0) {
    g_hash_table_insert (work->given, g_steal_pointer (&key), GUINT_TO_POINTER (row + 1));
    return TRUE;
  }
  g_autofree char *text = fray_import_data_at (work, row, column);
  g_autofree char *earlier_text = fray_import_data_at (work, earlier - 1, column);
  g_autofree char *place = fray_sheet_describe_place (work->sheet, earlier - 1, column);
  if (!g_str_equal (text, earlier_text))
    fray_import_report (work, TRUE, (int) row, (int) column,
                        g_strdup_printf (_ ("“%s” has another value for the same row in %s"),
                                         work->import->mappings[position].title, place));
  return FALSE;
}

static void
add_row (FrayImportWork *work, guint row, const FrayRowMatch *match)
{
  gboolean by_id = (int) match->column == work->id_column;
  const char *id = by_id ? match->text : fray_id_make (match->text, work->taken);
  FrayImportChange change = { row,           match->column, g_strdup (id), TRUE, g_strdup ("id"),
                              g_strdup (""), g_strdup (id) };

  g_array_append_val (work->preview->changes, change);
  fray_value_add_string (fray_value_append (work->rows, fray_value_new_map ()), "id", id);
}

static void
report_repeat (FrayImportWork *work, guint row, const FrayRowMatch *match, guint first_row)
{
  g_autofree char *place = fray_sheet_describe_place (work->sheet, first_row, match->column);
  fray_import_report (work, TRUE, (int) row, (int) match->column,
                      g_strdup_printf (_ ("“%s” is here twice; the first is in %s"), match->text, place));
}

/* Adds the row to the pack if it is new. NULL after reporting an error. */
static Target *
find_target (FrayImportWork *work, guint row, const FrayRowMatch *match)
{
  gboolean is_new = match->position == FRAY_ROW_NONE;
  const char *identity =
    is_new ? match->text : fray_row_value_id (fray_value_at (work->old_rows, match->position));
  Target *target = g_hash_table_lookup (work->targets, identity);

  if (target && !fray_import_is_long (work->import)) {
    report_repeat (work, row, match, target->first_row);
    return NULL;
  }
  if (target)
    return target;

  target = g_new (Target, 1);
  *target = (Target){ row, is_new ? fray_value_length (work->rows) : (guint) match->position, is_new };
  g_hash_table_insert (work->targets, g_strdup (identity), target);
  if (match->is_made_id) {
    g_autofree char *text = fray_import_data_at (work, row, match->column);
    fray_import_report (work, FALSE, (int) row, (int) match->column,
                        g_strdup_printf (_ ("“%s” is made into the id “%s”"), text, match->text));
  }
  if (is_new) {
    add_row (work, row, match);
    work->preview->added++;
  } else {
    work->preview->unchanged++;
  }
  return target;
}

/* A copy of a row of the pack, to change. A row may be just its id. */
static FrayValue *
copy_row (FrayValue *row)
{
  if (fray_value_kind (row) == FRAY_VALUE_MAP)
    return fray_value_copy (row);
  FrayValue *copy = fray_value_new_map ();
  fray_value_add_string (copy, "id", fray_row_value_id (row));
  return copy;
}

static void
import_cells (FrayImportWork *work, guint row, const FrayRowMatch *match, Target *target)
{
  FrayImportPreview *preview = work->preview;
  g_autoptr (FrayValue) copy = copy_row (fray_value_at (work->rows, target->position));
  gboolean is_long = fray_import_is_long (work->import);
  guint changes = preview->changes->len;

  for (guint i = 0; i < fray_sheet_get_width (work->sheet, row); i++) {
    guint position = fray_import_mapping_of_cell (work->import, row, i);
    /* The name that found a row may differ from its own in case, and is not meant as a change. */
    gboolean only_identifies = (int) i == work->id_column || (i == match->column && !target->is_new);
    if (only_identifies || fray_cell_is_blank (fray_sheet_get (work->sheet, row, i)))
      continue;
    if (is_long && position == work->import->value_column)
      fray_import_report (work, TRUE, (int) row, (int) work->import->key_column,
                          g_strdup (_ ("this row has a value, but does not say of what")));
    else if (work->readers[position].column && (!is_long || is_first_value (work, target, row, i)))
      import_cell (work, row, i, copy, target->is_new);
  }
  if (preview->changes->len == changes)
    return;
  fray_value_replace_at (work->rows, target->position, g_steal_pointer (&copy));
  if (!target->is_new && !target->is_changed) {
    preview->unchanged--;
    preview->changed++;
  }
  target->is_changed = TRUE;
}

void
fray_import_apply_row (FrayImportWork *work, guint row)
{
  FrayRowMatch match = { FRAY_ROW_NONE };
  gboolean matched = check_width (work, row) && fray_import_match_row (work, row, &match);
  Target *target = matched ? find_target (work, row, &match) : NULL;

  if (target)
    import_cells (work, row, &match, target);
  g_free (match.text);
}
