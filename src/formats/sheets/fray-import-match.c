/* Finds the row of the pack that a row of the sheet stands for. */
#include "formats/sheets/fray-import-work-private.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

/* The id that the text of a cell stands for: itself, or light_cruiser for "light-cruiser". */
static char *
make_id (const FrayImportWork *work, const char *text)
{
  gboolean is_id =
    fray_id_is_valid (text) || fray_row_index_by_id (work->import->old_rows, text) != FRAY_ROW_NONE;
  return is_id ? g_strdup (text) : fray_id_stem (text);
}

void
fray_import_collect_ids (FrayImportWork *work)
{
  for (guint row = 0; work->id_column >= 0 && row < work->sheet->n_rows; row++) {
    g_autofree char *text = fray_import_data_at (work, row, work->id_column);
    if (!*text)
      continue;
    g_hash_table_add (work->sheet_ids, make_id (work, text));
    g_hash_table_add (work->taken, make_id (work, text));
  }
}

/* Why the cell @text cannot stand for the id in @match, or NULL if it can. */
static char *
find_fault_with_id (const FrayImportWork *work, const char *text, const FrayRowMatch *match)
{
  g_autofree char *letters = match->is_made_id ? fray_name_fold (text) : NULL;
  const char *near_id = NULL;

  if (letters && !*letters)
    return g_strdup_printf (_ ("“%s” cannot be an id, which is made of letters, digits and _"), text);
  if (match->position == FRAY_ROW_NONE) {
    /* Spreadsheets turn 007 into 7, and capitalise the first letter of a cell. */
    int near = fray_row_index_by_name (work->import->old_rows, text);
    near_id = fray_row_value_id (fray_value_at (work->old_rows, (guint) near));
    if (near_id && !g_hash_table_contains (work->sheet_ids, near_id))
      return g_strdup_printf (
        _ ("no row has the id “%s”, but one has “%s”; write that, or list both to add a row"), text, near_id);
  } else if (match->is_made_id && fray_cell_has_signs (text)) {
    return g_strdup_printf (
      _ ("“%s” would become the id “%s”, which a row has already; write that, or another id"), text,
      match->text);
  }
  return NULL;
}

static gboolean
match_by_id (FrayImportWork *work, guint row, const char *text, FrayRowMatch *match)
{
  guint column = work->id_column;
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) readable =
    fray_cell_read (&work->readers[column], text, fray_sheet_get_kind (work->sheet, row, column), &error);

  match->column = column;
  match->text = make_id (work, text);
  match->is_made_id = !g_str_equal (match->text, text);
  match->position = fray_row_index_by_id (work->import->old_rows, match->text);

  char *fault = readable ? find_fault_with_id (work, text, match) : g_strdup (error->message);
  if (fault)
    fray_import_report (work, TRUE, (int) row, (int) column, fault);
  return !fault;
}

static void
match_by_name (FrayImportWork *work, guint row, FrayRowMatch *match)
{
  for (guint i = 0; i < fray_sheet_get_width (work->sheet, row) && match->position < 0; i++) {
    if (!work->readers[i].column || !g_str_equal (work->readers[i].column->field_key, "name"))
      continue;
    g_autofree char *name = fray_cell_trim (fray_sheet_get (work->sheet, row, i));
    int position = *name ? fray_row_index_by_name (work->import->old_rows, name) : FRAY_ROW_NONE;
    if (*name && (!match->text || position != FRAY_ROW_NONE)) {
      g_free (match->text);
      *match = (FrayRowMatch){ position, i, g_steal_pointer (&name) };
    }
  }
}

gboolean
fray_import_match_row (FrayImportWork *work, guint row, FrayRowMatch *match)
{
  g_autofree char *id = work->id_column >= 0 ? fray_import_data_at (work, row, work->id_column) : NULL;

  *match = (FrayRowMatch){ FRAY_ROW_NONE };
  if (!id || !*id)
    match_by_name (work, row, match);
  else if (!match_by_id (work, row, id, match))
    return FALSE;

  if (!match->text) {
    fray_import_report (work, TRUE, (int) row, (int) fray_import_survey_row (work->import, row).first,
                        g_strdup (_ ("this row has neither an id nor a name")));
    return FALSE;
  }
  if (match->position == FRAY_ROW_SEVERAL) {
    fray_import_report (
      work, TRUE, (int) row, (int) match->column,
      g_strdup_printf (_ ("several rows of the pack go by “%s”; give each an id of its own"), match->text));
    return FALSE;
  }
  return TRUE;
}
