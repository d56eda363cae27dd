/* The file dialogs that import and export a table. An export is written on another thread. */
#include "app/table/fray-sheet-dialogs.h"

#include "app/table/fray-import-window.h"
#include "app/widgets/fray-dialogs.h"
#include "base/fray-task.h"
#include "formats/sheets/fray-columns.h"
#include "formats/sheets/fray-resolver.h"

#include <glib/gi18n.h>

typedef struct {
  FrayEditor *editor;
  const char *table; /* Static. */
  FrayValue *root;
  GFile *file;
  GPtrArray *notes;
  gboolean is_resolved;
} Transfer;

static Transfer *
transfer_new (FrayEditor *editor, const char *table)
{
  Transfer *transfer = g_new (Transfer, 1);
  fray_editor_flush (editor);
  *transfer = (Transfer){ g_object_ref (editor), g_intern_string (table),
                          fray_value_ref (fray_editor_get_root (editor)), NULL,
                          g_ptr_array_new_null_terminated (0, g_free, TRUE) };
  return transfer;
}

static void
transfer_free (Transfer *transfer)
{
  g_object_unref (transfer->editor);
  fray_value_unref (transfer->root);
  g_clear_object (&transfer->file);
  g_ptr_array_unref (transfer->notes);
  g_free (transfer);
}

static void
export_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Transfer *transfer = data;
  g_autofree char *name = g_file_get_parse_name (transfer->file);
  FraySheetFormat format = FRAY_SHEET_CSV;
  GError *error = NULL;
  g_autoptr (FrayValue) shown = transfer->is_resolved ? fray_resolve_table (transfer->root, transfer->table)
                                                      : fray_value_ref (transfer->root);
  g_autoptr (FraySheet) sheet = fray_sheet_format_for_name (name, &format, &error)
                                  ? fray_sheet_from_table (shown, transfer->table, &error)
                                  : NULL;
  g_autoptr (GBytes) bytes = sheet ? fray_sheet_write (sheet, format, transfer->notes, &error) : NULL;

  if (bytes &&
      fray_file_replace (transfer->file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_exported (GObject *parent, GAsyncResult *result, gpointer data)
{
  Transfer *transfer = data;
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());

  if (!g_task_propagate_boolean (G_TASK (result), &error)) {
    fray_dialogs_error (GTK_WIDGET (parent), _ ("Could Not Export"), error->message);
  } else if (transfer->notes->len > 0) {
    g_autofree char *notes = g_strjoinv ("\n", (char **) transfer->notes->pdata);
    fray_dialogs_error (GTK_WIDGET (parent), _ ("Exported, With Some Cells Left Empty"), notes);
  } else {
    g_autofree char *name = g_filename_display_basename (
      g_file_peek_path (transfer->file) ? g_file_peek_path (transfer->file) : "");
    g_autofree char *text = g_strdup_printf (_ ("Exported %s"), name);
    fray_dialogs_toast (GTK_WIDGET (parent), text);
  }
  transfer_free (transfer);
}

static void
on_export_chosen (GtkWidget *parent, GFile *file, gpointer data)
{
  Transfer *transfer = data;
  if (!file) {
    transfer_free (transfer);
    return;
  }
  g_autoptr (GTask) task = g_task_new (parent, NULL, on_exported, transfer);
  transfer->file = g_object_ref (file);
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, transfer, NULL);
  fray_task_run (task, export_in_thread);
}

void
fray_sheet_dialogs_export (FrayEditor *editor, GtkWidget *parent, const char *table)
{
  const FrayFileFilter filters[] = { { _ ("Sheets: .xlsx, .csv or .tsv"), "*.xlsx *.csv *.tsv" }, { NULL } };
  g_autofree char *name = g_strconcat (table, ".xlsx", NULL);
  Transfer *transfer = transfer_new (editor, table);

  fray_dialogs_save_with_option (parent, _ ("Export a Sheet"), name, filters,
                                 _ ("Fill in inherited values and defaults"), &transfer->is_resolved,
                                 on_export_chosen, transfer);
}

static void
on_import_chosen (GtkWidget *parent, GFile *file, gpointer data)
{
  Transfer *transfer = data;
  if (file && fray_editor_get_pack (transfer->editor))
    fray_import_window_show (transfer->editor, parent, transfer->table, file);
  transfer_free (transfer);
}

void
fray_sheet_dialogs_import (FrayEditor *editor, GtkWidget *parent, const char *table)
{
  const FrayFileFilter filters[] = { { _ ("Sheets"), "*.xlsx *.ods *.csv *.tsv *.txt *.json *.XLSX *.CSV" },
                                     { _ ("All Files"), "*" },
                                     { NULL } };
  fray_dialogs_open (parent, _ ("Import a Sheet"), filters, on_import_chosen, transfer_new (editor, table));
}
