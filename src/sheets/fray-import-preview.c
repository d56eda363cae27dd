/* Works out what an import would do. Rows of the pack that no cell changes stay the very same values. */
#include "model/fray-path.h"
#include "model/fray-place.h"
#include "model/fray-shape-check.h"
#include "sheets/fray-import-work-private.h"

#include <glib/gi18n.h>

#define MOST_ERRORS 100

void
fray_import_report (FrayImportWork *work, gboolean is_error, int row, int column, char *message)
{
  FrayImportProblem problem = { is_error, row, column, message };
  if (is_error && ++work->preview->errors > MOST_ERRORS)
    g_free (message);
  else
    g_array_append_val (work->preview->problems, problem);
}

GHashTable *
fray_id_set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

GHashTable *
fray_id_set_of (FrayValue *rows)
{
  GHashTable *ids = fray_id_set_new ();
  FRAY_VALUE_EACH (row, rows)
    if (fray_row_value_id (row))
      g_hash_table_add (ids, g_strdup (fray_row_value_id (row)));
  return ids;
}

char *
fray_import_data_at (const FrayImportWork *work, guint row, guint column)
{
  return fray_cell_trim (
    fray_import_skips_row (work->import, row) ? "" : fray_sheet_get (work->sheet, row, column));
}

FrayValue *
fray_import_named_row (const char *name, GHashTable *taken)
{
  FrayValue *row = fray_value_new_map ();
  const char *id = fray_id_make (name, taken);
  fray_value_add_string (row, "id", id);
  if (!g_str_equal (id, name))
    fray_value_add_string (row, "name", name);
  return row;
}

/* Which row of the pack a row of the sheet is. */
typedef struct {
  int position; /* Or FRAY_ROW_NONE, for a new one. */
  guint column; /* Of the cell that told. */
  char *text;   /* Of that cell. */
} Match;

static gboolean
match_by_id (FrayImportWork *work, guint row, Match *match)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) id = fray_cell_read (&work->readers[match->column], match->text,
                                             fray_sheet_get_kind (work->sheet, row, match->column), &error);
  char *refusal = NULL;

  match->position = fray_row_index_by_id (work->index, match->text);
  /* Spreadsheets turn 007 into 7, and capitalise the first letter of a cell. */
  int near =
    match->position == FRAY_ROW_NONE ? fray_row_index_by_name (work->index, match->text) : FRAY_ROW_NONE;
  const char *near_id = fray_row_value_id (fray_value_at (work->old_rows, (guint) near));
  if (!id)
    refusal = g_strdup (error->message);
  else if (near_id && !g_hash_table_contains (work->sheet_ids, near_id))
    refusal =
      g_strdup_printf (_ ("no row has the id “%s”, but one has “%s”; write that, or list both to add a row"),
                       match->text, near_id);
  else if (match->position == FRAY_ROW_NONE && !fray_id_is_valid (match->text))
    refusal =
      g_strdup_printf (_ ("“%s” cannot be an id, which is made of letters, digits and _"), match->text);
  if (refusal)
    fray_import_report (work, TRUE, (int) row, (int) match->column, refusal);
  return !refusal;
}

static void
match_by_name (FrayImportWork *work, guint row, Match *match)
{
  for (guint i = 0; i < fray_sheet_get_width (work->sheet, row) && match->position < 0; i++) {
    if (!work->readers[i].column || !g_str_equal (work->readers[i].column->field_key, "name"))
      continue;
    g_autofree char *name = fray_cell_trim (fray_sheet_get (work->sheet, row, i));
    int position = *name ? fray_row_index_by_name (work->index, name) : FRAY_ROW_NONE;
    if (*name && (!match->text || position != FRAY_ROW_NONE)) {
      g_free (match->text);
      *match = (Match){ position, i, g_steal_pointer (&name) };
    }
  }
}

/* FALSE when the row is to be left out, for an error or because it says nothing. */
static gboolean
match_row (FrayImportWork *work, guint row, Match *match)
{
  g_autofree char *id = work->id_column >= 0 ? fray_import_data_at (work, row, work->id_column) : NULL;

  if (id && *id) {
    *match = (Match){ FRAY_ROW_NONE, work->id_column, g_steal_pointer (&id) };
    if (!match_by_id (work, row, match))
      return FALSE;
  } else {
    match_by_name (work, row, match);
  }
  for (guint i = 0; !match->text && i < fray_sheet_get_width (work->sheet, row); i++) {
    g_autofree char *text = fray_import_data_at (work, row, i);
    if (work->readers[i].column && *text) {
      fray_import_report (work, TRUE, (int) row, (int) i,
                          g_strdup (_ ("this row has neither an id nor a name")));
      break;
    }
  }
  if (!match->text)
    return FALSE;
  if (match->position == FRAY_ROW_SEVERAL) {
    fray_import_report (
      work, TRUE, (int) row, (int) match->column,
      g_strdup_printf (_ ("several rows of the pack go by “%s”; give each an id of its own"), match->text));
    return FALSE;
  }

  const char *identity =
    match->position >= 0 ? fray_row_value_id (fray_value_at (work->old_rows, match->position)) : match->text;
  guint earlier = GPOINTER_TO_UINT (g_hash_table_lookup (work->seen, identity));
  if (earlier > 0)
    fray_import_report (
      work, TRUE, (int) row, (int) match->column,
      g_strdup_printf (_ ("“%s” is here twice; the first is in row %u"), match->text, earlier));
  else
    g_hash_table_insert (work->seen, g_strdup (identity), GUINT_TO_POINTER (row + 1));
  return earlier == 0;
}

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
  FrayCellReader *reader = &work->readers[position];
  const FrayColumn *column = reader->column;
  g_autofree char *text = fray_cell_trim (fray_sheet_get (work->sheet, row, position));
  if (!*text)
    return;

  const char *part = part_for (column, target, text);
  gboolean is_shown =
    column->field && (column->field->kind == FRAY_FIELD_TEXT || column->field->kind == FRAY_FIELD_MESSAGE);
  if (is_shown && !check_rival (work, row, position, part, text))
    return;
  FrayValue *whole = fray_value_get (target, column->field_key),
            *old = part ? fray_value_get (whole, part) : whole;
  g_autofree char *before = fray_column_format (column, old);
  g_autofree char *trimmed = fray_cell_trim (before);
  FrayCellKind kind = fray_sheet_get_kind (work->sheet, row, position);
  /* A cell as it was exported changes nothing, however it might be read. */
  if (g_str_equal (text, trimmed) && kind != FRAY_CELL_DATE)
    return;

  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) value = fray_cell_read (reader, text, kind, &error);
  work->preview->asks_decimal |= reader->met_ambiguity;
  if (!value) {
    fray_import_report (work, TRUE, (int) row, (int) position,
                        g_strdup_printf ("%s: %s", column->header, error->message));
  } else if (!means_the_same (old, value)) {
    FrayImportChange change = { row,
                                position,
                                g_strdup (fray_row_value_id (target)),
                                is_new,
                                g_strdup (column->key),
                                g_steal_pointer (&before),
                                fray_column_format (column, value) };
    g_array_append_val (work->preview->changes, change);
    put_in_row (target, column, part, g_steal_pointer (&value));
  }
}

/* In a text file, a delimiter too many pushes every later cell of its row into the wrong column. */
static gboolean
check_width (FrayImportWork *work, guint row)
{
  guint width = fray_sheet_get_width (work->sheet, row), header_width = 0;

  for (guint above = 0; above < MIN (work->import->first_row - work->import->header_row, 8); above++)
    header_width = MAX (header_width, fray_sheet_get_width (work->sheet, work->import->header_row + above));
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

/* Whether a row near the end sums up the others. An id in lower case is meant as an id. */
static gboolean
is_total (const FrayImportWork *work, guint row, const char *label)
{
  static const char *const words[] = { "total", "totals", "grandtotal", "sum",  "average",
                                       "mean",  "合计",   "总计",       "平均", NULL };
  g_autofree char *folded = fray_name_fold (label);
  enum { MOST_FOOTER_ROWS = 3 };

  return row + MOST_FOOTER_ROWS >= work->sheet->n_rows && !g_ascii_islower (*label) &&
         g_strv_contains (words, folded);
}

static void
import_row (FrayImportWork *work, guint row)
{
  FrayImportPreview *preview = work->preview;
  Match match = { FRAY_ROW_NONE };
  gboolean matched = check_width (work, row) && match_row (work, row, &match);
  g_autofree char *text = match.text;
  if (!matched)
    return;
  if (match.position == FRAY_ROW_NONE && is_total (work, row, text)) {
    fray_import_report (work, FALSE, (int) row, (int) match.column,
                        g_strdup_printf (_ ("the row “%s” is taken for a summary, and is skipped"), text));
    return;
  }

  FrayValue *old = fray_value_at (work->old_rows, (guint) match.position);
  g_autoptr (FrayValue) target =
    fray_value_kind (old) == FRAY_VALUE_MAP ? fray_value_copy (old) : fray_value_new_map ();
  gboolean by_id = (int) match.column == work->id_column;
  guint changes = preview->changes->len;
  if (fray_value_length (target) == 0) {
    const char *id = by_id ? text : fray_id_make (text, work->taken);
    FrayImportChange change = { row,           match.column, g_strdup (id), TRUE, g_strdup ("id"),
                                g_strdup (""), g_strdup (id) };
    g_array_append_val (preview->changes, change);
    fray_value_add_string (target, "id", id);
  }
  /* The name that found a row may differ from its own in case, and is not meant as a change. */
  for (guint i = 0; i < fray_sheet_get_width (work->sheet, row); i++)
    if (work->readers[i].column && !(i == match.column && old))
      import_cell (work, row, i, target, !old);

  if (!old) {
    fray_value_append (work->rows, g_steal_pointer (&target));
    preview->added++;
  } else if (preview->changes->len > changes) {
    fray_value_replace_at (work->rows, match.position, g_steal_pointer (&target));
    preview->changed++;
  } else {
    preview->unchanged++;
  }
}

/* The changes by the paths that they set, and each row's first by the path of that row. */
static GHashTable *
index_changes (const FrayImportWork *work)
{
  GHashTable *changes = fray_id_set_new ();
  const char *table = work->columns->table->key;

  for (guint i = work->preview->changes->len; i > 0; i--) {
    FrayImportChange *change = &g_array_index (work->preview->changes, FrayImportChange, i - 1);
    g_hash_table_insert (changes, g_strjoin (".", table, change->id, change->key, NULL), change);
    g_hash_table_insert (changes, g_strjoin (".", table, change->id, NULL), change);
  }
  return changes;
}

/* Reports, at their cells, the errors that @root has and the pack did not. */
static void
check_result (FrayImportWork *work, FrayValue *root)
{
  g_autoptr (GPtrArray) before = fray_problems_new ();
  g_autoptr (GPtrArray) after = fray_problems_new ();
  g_autoptr (GHashTable) known = fray_id_set_new ();

  fray_shape_check (root, after);
  if (fray_problems_count_errors (after) == 0)
    return;
  fray_shape_check (work->import->columns->pack, before);
  for (guint i = 0; i < before->len; i++)
    g_hash_table_add (known, g_strdup (((FrayProblem *) before->pdata[i])->path));

  g_autoptr (GHashTable) changes = index_changes (work);
  for (guint i = 0; i < after->len; i++) {
    const FrayProblem *problem = after->pdata[i];
    if (!problem->is_error || g_hash_table_contains (known, problem->path))
      continue;
    g_autofree char *path = g_strdup (problem->path);
    const FrayImportChange *change = NULL;
    while (!(change = g_hash_table_lookup (changes, path)) && strchr (path, '.'))
      *strrchr (path, '.') = '\0';
    fray_import_report (work, TRUE, change ? (int) change->row : -1, change ? (int) change->column : -1,
                        g_strdup_printf ("%s: %s", problem->path, problem->message));
  }
}

static void
import_rows (FrayImportWork *work, GCancellable *cancellable)
{
  const FrayImport *import = work->import;
  const char *table = work->columns->table->key;
  FrayValue *old_rows = fray_value_get (work->pack, table);

  if (old_rows && fray_value_kind (old_rows) != FRAY_VALUE_LIST) {
    fray_import_report (work, TRUE, -1, -1,
                        g_strdup_printf (_ ("the pack’s “%s” is not a list; mend that first"), table));
    return;
  }
  g_autoptr (FrayValue) rows = old_rows ? fray_value_copy (old_rows) : fray_value_new_list ();
  g_autoptr (FrayRowIndex) index = fray_row_index_new (old_rows);
  g_autoptr (GHashTable) sheet_ids = fray_id_set_new ();
  g_autoptr (GHashTable) taken = fray_id_set_of (old_rows);
  g_autoptr (GHashTable) seen = fray_id_set_new ();
  work->old_rows = old_rows;
  work->rows = rows;
  work->index = index;
  work->sheet_ids = sheet_ids;
  work->taken = taken;
  work->seen = seen;

  for (guint row = import->first_row; work->id_column >= 0 && row < work->sheet->n_rows; row++) {
    g_hash_table_add (sheet_ids, fray_import_data_at (work, row, work->id_column));
    g_hash_table_add (taken, fray_import_data_at (work, row, work->id_column));
  }
  for (guint row = import->first_row; row < work->sheet->n_rows; row++) {
    if (g_cancellable_is_cancelled (cancellable))
      return;
    if (!fray_import_skips_row (import, row))
      import_row (work, row);
  }

  gboolean changes = work->preview->changes->len > 0;
  g_autoptr (FrayValue) root =
    changes ? fray_path_set (work->pack, table, g_steal_pointer (&rows), NULL) : fray_value_ref (work->pack);
  if (changes && root)
    check_result (work, root);
  if (work->preview->errors == 0)
    work->preview->root = g_steal_pointer (&root);
}

static void
clear_problem (gpointer problem)
{
  g_free (((FrayImportProblem *) problem)->message);
}

static void
clear_change (gpointer data)
{
  FrayImportChange *change = data;
  g_free (change->id);
  g_free (change->key);
  g_free (change->before);
  g_free (change->after);
}

FrayImportPreview *
fray_import_preview (const FrayImport *import, GCancellable *cancellable)
{
  g_autoptr (FrayImportPreview) preview = g_new0 (FrayImportPreview, 1);
  g_autofree FrayCellReader *readers = g_new0 (FrayCellReader, import->sheet->n_columns + 1);
  FrayImportWork work = { import, import->sheet, preview, fray_value_ref (import->columns->pack),
                          NULL,   readers,       -1 };

  preview->problems = g_array_new (FALSE, FALSE, sizeof (FrayImportProblem));
  preview->changes = g_array_new (FALSE, FALSE, sizeof (FrayImportChange));
  g_array_set_clear_func (preview->problems, clear_problem);
  g_array_set_clear_func (preview->changes, clear_change);
  if (import->sheet->guessed)
    fray_import_report (
      &work, FALSE, -1, -1,
      g_strdup_printf (_ ("the encoding is guessed to be %s; choose another if the text looks wrong"),
                       import->sheet->encoding));
  fray_import_prepare_columns (&work);
  if (preview->errors == 0)
    import_rows (&work, cancellable);

  for (guint i = 0; i < import->sheet->n_columns; i++)
    fray_row_index_free (readers[i].choices);
  fray_columns_free (work.columns);
  fray_value_unref (work.pack);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&preview);
}

void
fray_import_preview_free (FrayImportPreview *preview)
{
  if (!preview)
    return;
  fray_value_unref (preview->root);
  g_array_unref (preview->problems);
  g_array_unref (preview->changes);
  g_free (preview);
}
