/* Asks which diagram, range and format to export, then writes the file on a thread. */
#include "app/viewer/fray-diagram-dialog.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "draw/diagram/fray-diagram-export.h"
#include "files/fray-file.h"

#include <glib/gi18n.h>

typedef enum { RANGE_ROUNDS, RANGE_ROWS, RANGE_CALL, RANGE_ALL } Range;

typedef struct {
  FrayDiagram *diagram;
  guint beat;                                              /* At the cursor. */
  GtkWidget *what, *range, *from, *to, *summary, *formats; /* While the dialog is open. */
  gboolean updating;
  gboolean of_classes;
  guint first, end; /* Rows. */
  FrayExportFormat format;
  GFile *file;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  fray_diagram_free (request->diagram);
  g_clear_object (&request->file);
  g_free (request);
}

static void
write_diagram (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  FrayValue *pack = fray_value_get (fray_diagram_get_timeline (request->diagram)->replay->root, "pack");
  g_autoptr (GBytes) bytes = NULL;

  if (request->of_classes)
    bytes = fray_export_classes (pack, request->format, &error);
  else
    bytes = fray_export_sequence (request->diagram, request->first, request->end, request->format, &error);
  guint files = bytes ? fray_export_save (bytes, request->format, request->file, FALSE, &error) : 0;

  if (files > 0)
    g_task_return_int (task, files);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *parent, GAsyncResult *result, gpointer data)
{
  const Request *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  gssize files = g_task_propagate_int (G_TASK (result), &error);

  g_application_release (g_application_get_default ());

  if (error) {
    fray_dialogs_error (GTK_WIDGET (parent), _ ("Could Not Export the Diagram"), error->message);
  } else if (files > 1) {
    g_autofree char *where = fray_export_describe_parts (request->file, files);
    fray_dialogs_toast (GTK_WIDGET (parent), where);
  } else {
    fray_dialogs_toast (GTK_WIDGET (parent), _ ("Exported the diagram"));
  }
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
  fray_task_run (task, write_diagram);
}

static guint
get_choice (GtkWidget *drop_down)
{
  return gtk_drop_down_get_selected (GTK_DROP_DOWN (drop_down));
}

static const FrayBeat *
beat_on (const Request *request, guint row)
{
  return fray_timeline_beat (fray_diagram_get_timeline (request->diagram),
                             fray_diagram_beat_at (request->diagram, row));
}

static void
summarise (Request *request)
{
  guint count = request->end - request->first;
  g_autofree char *first = fray_diagram_describe (request->diagram, request->first);
  g_autofree char *last = fray_diagram_describe (request->diagram, request->end - 1);
  g_autofree char *text = g_strdup_printf (
    ngettext ("%u row\nFrom: %s\nTo: %s", "%u rows\nFrom: %s\nTo: %s", count), count, first, last);

  gtk_label_set_text (GTK_LABEL (request->summary), text);
}

static void
on_ends_changed (Request *request)
{
  guint from = gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (request->from));
  guint to = gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (request->to));
  guint first = MIN (from, to) - 1;
  guint end = MAX (from, to);

  /* A round that the replay skips has no rows, and leaves the range as it was. */
  if (request->updating ||
      (get_choice (request->range) == RANGE_ROUNDS &&
       !fray_export_find_rounds (request->diagram, MIN (from, to), MAX (from, to), &first, &end, NULL)))
    return;
  request->first = first;
  request->end = end;
  summarise (request);
}

/* The innermost call or action that is open at the cursor. */
static void
choose_call (Request *request)
{
  const FrayTimeline *timeline = fray_diagram_get_timeline (request->diagram);
  const FrayBeat *beat = fray_timeline_beat (timeline, request->beat);
  guint opener = fray_beat_opens (beat) || beat->parent == FRAY_NO_INDEX ? request->beat : beat->parent;

  request->first = fray_diagram_row_of (request->diagram, opener);
  request->end = fray_diagram_row_of (request->diagram, fray_timeline_beat (timeline, opener)->end) + 1;
}

static void
set_end (GtkWidget *spin, guint least, guint most, guint value, gboolean sensitive)
{
  gtk_spin_button_set_range (GTK_SPIN_BUTTON (spin), least, most);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), value);
  gtk_widget_set_sensitive (spin, sensitive);
}

/* The ends count rounds or rows, and carry the range over from one choice to the next. */
static void
on_choice_changed (Request *request)
{
  guint rows = fray_diagram_count_rows (request->diagram);
  gboolean is_sequence = get_choice (request->what) == 0;
  Range range = get_choice (request->range);

  if (range == RANGE_CALL)
    choose_call (request);
  if (range == RANGE_ALL) {
    request->first = 0;
    request->end = rows;
  }
  request->updating = TRUE;
  if (range == RANGE_ROUNDS) {
    guint last = beat_on (request, rows - 1)->round;
    set_end (request->from, 0, last, beat_on (request, request->first)->round, is_sequence);
    set_end (request->to, 0, last, beat_on (request, request->end - 1)->round, is_sequence);
  } else {
    set_end (request->from, 1, rows, request->first + 1, is_sequence && range == RANGE_ROWS);
    set_end (request->to, 1, rows, request->end, is_sequence && range == RANGE_ROWS);
  }
  request->updating = FALSE;
  gtk_widget_set_sensitive (request->range, is_sequence);
  gtk_widget_set_opacity (request->summary, is_sequence);
  on_ends_changed (request);
}

static void
on_answered (GtkWidget *parent, const char *response, gpointer data)
{
  Request *request = data;
  GtkWidget *controls[] = { request->what, request->range, request->from, request->to };

  gtk_spin_button_update (GTK_SPIN_BUTTON (request->from));
  gtk_spin_button_update (GTK_SPIN_BUTTON (request->to));
  for (guint i = 0; i < G_N_ELEMENTS (controls); i++)
    g_signal_handlers_disconnect_by_data (controls[i], request);
  if (!g_str_equal (response, "export")) {
    free_request (request);
    return;
  }
  request->of_classes = get_choice (request->what) == 1;
  request->format = get_choice (request->formats);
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

void
fray_diagram_dialog_show (GtkWidget *parent, const FrayDiagram *diagram, guint beat, guint first, guint end)
{
  const FrayTimeline *timeline = fray_diagram_get_timeline (diagram);
  const char *ranges[] = { _ ("Rounds"), _ ("Rows"),
                           timeline->detail == FRAY_DETAIL_CALLS ? _ ("The call at the cursor")
                                                                 : _ ("The action at the cursor"),
                           _ ("The whole battle"), NULL };
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "export", _ ("_Export…"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  const char *diagrams[] = {
    timeline->detail == FRAY_DETAIL_CALLS ? _ ("Sequence of calls") : _ ("Sequence of actions"),
    fray_value_get (timeline->replay->root, "pack") ? _ ("The pack’s classes") : NULL, NULL
  };
  const char *formats[] = { "SVG", "PNG", "PDF", "PlantUML", "Mermaid", _ ("Mermaid in Markdown"), NULL };
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  Request *request = g_new0 (Request, 1);

  request->diagram = fray_diagram_copy (diagram);
  request->beat = beat;
  if (first < end) {
    request->first = first;
    request->end = end;
  } else {
    /* With no selection it starts at the cursor, but not before round 1: the set-up is seldom wanted. */
    guint row = MAX (fray_diagram_row_of (diagram, beat), fray_diagram_find_round (diagram, 1));
    request->first = MIN (row, fray_diagram_count_rows (diagram) - 1);
    request->end = request->first + 1;
  }
  request->what = add_field (grid, 0, _ ("Diagram"), gtk_drop_down_new_from_strings (diagrams));
  request->range = add_field (grid, 1, _ ("Range"), gtk_drop_down_new_from_strings (ranges));
  request->from = add_field (grid, 2, C_ ("range", "From"), gtk_spin_button_new_with_range (0, 1, 1));
  request->to = add_field (grid, 3, C_ ("range", "To"), gtk_spin_button_new_with_range (0, 1, 1));
  request->summary = fray_label_new ("", "caption dim-label");
  request->formats = add_field (grid, 5, _ ("Format"), gtk_drop_down_new_from_strings (formats));
  g_object_set (request->summary, "max-width-chars", 36, "single-line-mode", FALSE, NULL);
  gtk_grid_attach (GTK_GRID (grid), request->summary, 1, 4, 1, 1);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (request->range), first < end ? RANGE_ROWS : RANGE_ROUNDS);
  on_choice_changed (request);
  g_signal_connect_swapped (request->what, "notify::selected", G_CALLBACK (on_choice_changed), request);
  g_signal_connect_swapped (request->range, "notify::selected", G_CALLBACK (on_choice_changed), request);
  g_signal_connect_swapped (request->from, "value-changed", G_CALLBACK (on_ends_changed), request);
  g_signal_connect_swapped (request->to, "value-changed", G_CALLBACK (on_ends_changed), request);
  fray_dialogs_ask (
    parent, _ ("Export a Diagram"),
    _ ("It is drawn as the window has it, folded or not. Shift+click in the diagram to select rows."), grid,
    responses, on_answered, request);
}
