/* Works out what an import would do. Rows of the pack that no cell changes stay the very same values. */
#include "formats/sheets/fray-import-work-private.h"
#include "schema/fray-path.h"
#include "schema/fray-place.h"
#include "schema/fray-shape-check.h"
#include "syntax/fray-pack-tree.h"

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
  if (work->kinds[row] != FRAY_ROW_IS_DATA)
    return g_strdup ("");
  return fray_cell_trim (fray_sheet_get (work->sheet, row, column));
}

/* The first cells of @row, as far as they help to recognise it. */
static char *
quote_row (const FraySheet *sheet, guint row)
{
  enum { LONGEST_QUOTE = 40 };
  GString *quote = g_string_new (NULL);
  guint length = 0;

  for (guint i = 0; i < fray_sheet_get_width (sheet, row); i++) {
    g_autofree char *text = fray_cell_trim (fray_sheet_get (sheet, row, i));
    if (*text && length > 0)
      g_string_append (quote, ", ");
    for (const char *at = g_strdelimit (text, "\r\n\t", ' '); *at; at = g_utf8_next_char (at)) {
      if (length++ == LONGEST_QUOTE)
        return g_string_free (g_string_append (quote, "…"), FALSE);
      g_string_append_unichar (quote, g_utf8_get_char (at));
    }
  }
  return g_string_free (quote, FALSE);
}

static char *
explain_skipped_row (FrayRowKind kind, const char *quote)
{
  switch (kind) {
  case FRAY_ROW_IS_ABOVE_HEADER:
    return g_strdup_printf (_ ("the row “%s” is above the header, and is skipped"), quote);
  case FRAY_ROW_IS_LABELS:
    return g_strdup_printf (_ ("the row “%s” is taken for labels, types or flags, and is skipped"), quote);
  case FRAY_ROW_IS_COMMENT:
    return g_strdup_printf (_ ("the row “%s” is a comment, and is skipped"), quote);
  case FRAY_ROW_IS_REPEATED_HEADER:
    return g_strdup_printf (_ ("the row “%s” repeats the header, and is skipped"), quote);
  case FRAY_ROW_IS_SUMMARY:
    return g_strdup_printf (_ ("the row “%s” is taken for a summary, and is skipped"), quote);
  default:
    return g_strdup_printf (_ ("the row “%s” is taken for a note or a title, and is skipped"), quote);
  }
}

static void
list_skipped_row (FrayImportWork *work, guint row)
{
  FrayRowKind kind = work->kinds[row];
  FrayRowFacts facts = fray_import_survey_row (work->import, row);
  g_autofree char *quote = quote_row (work->sheet, row);
  gboolean is_guess = kind == FRAY_ROW_IS_LABELS || kind == FRAY_ROW_IS_NOTE || kind == FRAY_ROW_IS_SUMMARY;
  FrayImportProblem problem = { .row = (int) row,
                                .column = (int) facts.first,
                                .message = explain_skipped_row (kind, quote),
                                .can_keep_row = is_guess && (facts.id || facts.name) };

  g_array_append_val (work->preview->problems, problem);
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

static void
check_shape (FrayValue *pack, GPtrArray *problems)
{
  g_autoptr (FrayValue) tree = fray_pack_tree (pack);
  fray_shape_check (tree, problems);
}

/* Reports, at their cells, the errors that @root has and the pack did not. */
static void
check_result (FrayImportWork *work, FrayValue *root)
{
  g_autoptr (GPtrArray) before = fray_problems_new ();
  g_autoptr (GPtrArray) after = fray_problems_new ();
  g_autoptr (GHashTable) known = fray_id_set_new ();

  check_shape (root, after);
  if (fray_problems_count_errors (after) == 0)
    return;
  check_shape (work->import->columns->pack, before);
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
  const char *table = work->columns->table->key;
  FrayValue *old_rows = fray_value_get (work->pack, table);

  if (old_rows && fray_value_kind (old_rows) != FRAY_VALUE_LIST) {
    fray_import_report (work, TRUE, -1, -1,
                        g_strdup_printf (_ ("the pack’s “%s” is not a list; mend that first"), table));
    return;
  }
  g_autoptr (FrayValue) rows = old_rows ? fray_value_copy (old_rows) : fray_value_new_list ();
  g_autoptr (GHashTable) sheet_ids = fray_id_set_new ();
  g_autoptr (GHashTable) taken = fray_id_set_of (old_rows);
  g_autoptr (GHashTable) targets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) given = fray_id_set_new ();
  work->old_rows = old_rows;
  work->rows = rows;
  work->sheet_ids = sheet_ids;
  work->taken = taken;
  work->targets = targets;
  work->given = given;

  fray_import_collect_ids (work);
  for (guint row = 0; row < work->sheet->n_rows; row++) {
    if (g_cancellable_is_cancelled (cancellable))
      return;
    if (work->kinds[row] == FRAY_ROW_IS_DATA)
      fray_import_apply_row (work, row);
    else if (work->kinds[row] > FRAY_ROW_IS_HEADER)
      list_skipped_row (work, row);
  }
  fray_import_keep_inheriting (work);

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
  g_autofree FrayCellReader *readers = g_new0 (FrayCellReader, import->n_mappings + 1);
  FrayDecimal decimal = FRAY_DECIMAL_UNKNOWN;
  g_autofree FrayRowKind *kinds = fray_import_classify_rows (import, &decimal);
  FrayImportWork work = { .import = import,
                          .sheet = import->sheet,
                          .preview = preview,
                          .kinds = kinds,
                          .decimal = decimal,
                          .pack = fray_value_ref (import->columns->pack),
                          .readers = readers,
                          .id_column = -1 };

  preview->problems = g_array_new (FALSE, FALSE, sizeof (FrayImportProblem));
  preview->changes = g_array_new (FALSE, FALSE, sizeof (FrayImportChange));
  g_array_set_clear_func (preview->problems, clear_problem);
  g_array_set_clear_func (preview->changes, clear_change);
  fray_import_prepare_columns (&work);
  if (preview->errors == 0)
    import_rows (&work, cancellable);

  for (guint i = 0; i < import->n_mappings; i++)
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
  g_free (preview->ambiguous_number);
  g_free (preview);
}
