#include "app/battle/fray-diagram-dialog.h"

#include "app/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "diagram/fray-diagram-export.h"
#include "model/fray-file.h"

#include <glib/gi18n.h>

typedef struct {
  FrayTimeline *timeline;
  GtkWidget *what, *from, *to, *formats; /* While the dialog is open. */
  gboolean of_classes;
  guint first, last;
  FrayExportFormat format;
  GFile *file;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  fray_timeline_unref (request->timeline);
  g_clear_object (&request->file);
  g_free (request);
}

static void
write_diagram (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  g_autoptr (GBytes) bytes =
    request->of_classes
      ? fray_export_classes (fray_value_get (request->timeline->replay->root, "pack"), request->format,
                             &error)
      : fray_export_sequence (request->timeline, request->first, request->last, request->format, &error);

  if (bytes &&
      fray_file_replace (request->file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *parent, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (!gtk_widget_get_root (GTK_WIDGET (parent)))
    return;
  if (g_task_propagate_boolean (G_TASK (result), &error))
    fray_dialogs_toast (GTK_WIDGET (parent), _ ("Exported the diagram"));
  else
    fray_dialogs_error (GTK_WIDGET (parent), _ ("Could Not Export the Diagram"), error->message);
}

static void
on_chosen (GtkWidget *parent, GFile *file, gpointer data)
{
  Request *request = data;
  FrayExportFormat typed = 0;

  if (!file) {
    free_request (request);
    return;
  }
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GTask) task = g_task_new (parent, NULL, on_written, NULL);
  if (fray_export_find_format (name, &typed, NULL))
    request->format = typed;
  request->file = g_object_ref (file);
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, request, free_request);
  g_task_run_in_thread (task, write_diagram);
}

static guint
read_round (GtkWidget *spin)
{
  gtk_spin_button_update (GTK_SPIN_BUTTON (spin));
  return gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (spin));
}

static void
on_answered (GtkWidget *parent, const char *response, gpointer data)
{
  Request *request = data;

  if (!g_str_equal (response, "export")) {
    free_request (request);
    return;
  }
  guint from = read_round (request->from), to = read_round (request->to);
  request->first = MIN (from, to);
  request->last = MAX (from, to);
  request->of_classes = gtk_drop_down_get_selected (GTK_DROP_DOWN (request->what)) == 1;
  request->format = gtk_drop_down_get_selected (GTK_DROP_DOWN (request->formats));
  g_autofree char *name = g_strconcat (request->of_classes ? _ ("classes") : _ ("sequence"),
                                       fray_export_suffix (request->format), NULL);
  fray_dialogs_save (parent, _ ("Save the Diagram"), name, NULL, on_chosen, request);
}

static GtkWidget *
add_field (GtkWidget *grid, int row, const char *name, GtkWidget *control)
{
  gtk_grid_attach (GTK_GRID (grid), g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, NULL), 0, row,
                   1, 1);
  gtk_grid_attach (GTK_GRID (grid), control, 1, row, 1, 1);
  gtk_widget_set_hexpand (control, TRUE);
  fray_widget_set_name (control, name);
  return control;
}

/* Only a sequence has rounds. */
static void
follow_choice (GtkDropDown *what, GParamSpec *property, GtkWidget *spin)
{
  gtk_widget_set_sensitive (spin, gtk_drop_down_get_selected (what) == 0);
}

static GtkWidget *
add_round (GtkWidget *grid, int row, const char *name, FrayCursor *cursor, GtkWidget *what)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (cursor);
  guint last = fray_timeline_beat (timeline, timeline->beats->len - 1)->round;
  GtkWidget *spin = gtk_spin_button_new_with_range (0, last, 1);

  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), MAX (fray_cursor_get_beat (cursor)->round, 1));
  g_signal_connect_object (what, "notify::selected", G_CALLBACK (follow_choice), spin, 0);
  return add_field (grid, row, name, spin);
}

void
fray_diagram_dialog_show (GtkWidget *parent, FrayCursor *cursor)
{
  FrayTimeline *timeline = fray_cursor_get_timeline (cursor);
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "export", _ ("_Export…"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  const char *diagrams[] = {
    timeline->detail == FRAY_DETAIL_CALLS ? _ ("Sequence of calls") : _ ("Sequence of actions"),
    fray_value_get (timeline->replay->root, "pack") ? _ ("The pack’s classes") : NULL, NULL
  };
  const char *formats[] = { "SVG", "PNG", "PDF", "PlantUML", "Mermaid", NULL };
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  Request *request = g_new0 (Request, 1);

  request->timeline = fray_timeline_ref (timeline);
  request->what = add_field (grid, 0, _ ("Diagram"), gtk_drop_down_new_from_strings (diagrams));
  request->from = add_round (grid, 1, _ ("From round"), cursor, request->what);
  request->to = add_round (grid, 2, _ ("To round"), cursor, request->what);
  request->formats = add_field (grid, 3, _ ("Format"), gtk_drop_down_new_from_strings (formats));
  fray_dialogs_ask (parent, _ ("Export a Diagram"), NULL, grid, responses, on_answered, request);
}
