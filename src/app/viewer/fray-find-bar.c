/* The Find bar. It searches on a thread, filters the log, and goes from match to match. */
#include "app/viewer/fray-find-bar.h"

#include "base/fray-task.h"
#include "debug/fray-find.h"

#include <glib/gi18n.h>

struct _FrayFindBar {
  GtkBox parent_instance;
  GtkEditable *entry;
  GtkLabel *count;
  FrayLogView *log;
  FrayCursor *cursor;
  FrayMatches *matches;      /* Or NULL. */
  GCancellable *searching;   /* NULL when no search is under way. */
  gboolean jumps_when_found; /* Enter was pressed before the search had ended. */
};

G_DEFINE_FINAL_TYPE (FrayFindBar, fray_find_bar, GTK_TYPE_BOX)

static void
search (GTask *task, gpointer source, gpointer timeline, GCancellable *cancellable)
{
  g_task_return_pointer (
    task, fray_find_matches (timeline, g_object_get_data (G_OBJECT (task), "query"), cancellable),
    (GDestroyNotify) fray_matches_free);
}

/* Wraps around at either end. */
static void
go_to_match (FrayFindBar *self, gboolean forward)
{
  const GArray *beats = self->matches ? self->matches->beats : NULL;
  guint position = fray_cursor_get_position (self->cursor);
  guint passed = 0;

  self->jumps_when_found = self->searching != NULL;
  if (!beats || beats->len == 0)
    return;
  while (passed < beats->len && g_array_index (beats, guint, passed) < position + forward)
    passed++;
  guint index = forward ? passed : passed + beats->len - 1;
  fray_cursor_seek (self->cursor, g_array_index (beats, guint, index % beats->len));
}

static void
on_searched (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayFindBar *self = FRAY_FIND_BAR (source);
  FrayMatches *matches = g_task_propagate_pointer (G_TASK (result), NULL);

  if (!matches)
    return;
  /* Even their number would tell of what a lesson's question hides. */
  guint limit = fray_cursor_get_limit (self->cursor);
  while (matches->beats->len > 0 && g_array_index (matches->beats, guint, matches->beats->len - 1) > limit)
    g_array_set_size (matches->beats, matches->beats->len - 1);
  g_autofree char *count =
    g_strdup_printf (ngettext ("%u arrow", "%u arrows", matches->beats->len), matches->beats->len);
  g_clear_object (&self->searching);
  self->matches = matches;
  gtk_label_set_text (self->count, count);
  fray_log_view_filter (self->log, matches->lines);
  if (self->jumps_when_found)
    go_to_match (self, TRUE);
}

static void
stop_search (FrayFindBar *self)
{
  g_cancellable_cancel (self->searching);
  g_clear_object (&self->searching);
  g_clear_pointer (&self->matches, fray_matches_free);
  self->jumps_when_found = FALSE;
}

static void
start_search (FrayFindBar *self)
{
  FrayTimeline *timeline = self->cursor ? fray_cursor_get_timeline (self->cursor) : NULL;
  const char *query = gtk_editable_get_text (self->entry);

  stop_search (self);
  gtk_label_set_text (self->count, "");
  if (!timeline)
    return;
  if (!*query || !gtk_widget_get_visible (GTK_WIDGET (self))) {
    fray_log_view_filter (self->log, NULL);
    return;
  }
  self->searching = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (self, self->searching, on_searched, NULL);
  g_task_set_task_data (task, fray_timeline_ref (timeline), (GDestroyNotify) fray_timeline_unref);
  g_object_set_data_full (G_OBJECT (task), "query", g_strdup (query), g_free);
  fray_task_run (task, search);
}

static void
on_visible (FrayFindBar *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  start_search (self);
}

static void
on_next (FrayFindBar *self)
{
  go_to_match (self, TRUE);
}

static void
on_previous (FrayFindBar *self)
{
  go_to_match (self, FALSE);
}

static void
on_stopped (FrayFindBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
fray_find_bar_set_log (FrayFindBar *self, FrayLogView *log)
{
  self->log = g_object_ref (log);
  self->cursor = g_object_ref (fray_canvas_get_cursor (FRAY_CANVAS (log)));
  /* After every pane has taken the new timeline. */
  g_signal_connect_object (self->cursor, "replaced", G_CALLBACK (start_search), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect (self, "notify::visible", G_CALLBACK (on_visible), NULL);
}

static void
fray_find_bar_dispose (GObject *object)
{
  FrayFindBar *self = FRAY_FIND_BAR (object);

  stop_search (self);
  g_clear_object (&self->cursor);
  g_clear_object (&self->log);
  G_OBJECT_CLASS (fray_find_bar_parent_class)->dispose (object);
}

static void
fray_find_bar_class_init (FrayFindBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fray_find_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-find-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FrayFindBar, entry);
  gtk_widget_class_bind_template_child (widget_class, FrayFindBar, count);
  gtk_widget_class_bind_template_callback (widget_class, on_next);
  gtk_widget_class_bind_template_callback (widget_class, on_previous);
}

static void
fray_find_bar_init (FrayFindBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (start_search), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (on_stopped), self);
}
