/* Makes a battle's timeline on a thread, and hands it to every pane through one cursor. */
#include "app/viewer/fray-panes-private.h"

#include "app/viewer/fray-diagram-pane.h"
#include "app/viewer/fray-log-view.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "model/fray-route.h"
#include "replay/fray-redact.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (FrayPanes, fray_panes, GTK_TYPE_BOX)

static guint shown_signal;

typedef struct {
  FrayReplay *replay;
  FrayRun *run;
  char *viewer;
  FrayDetail detail;
} TimelineRequest;

static void
free_request (gpointer data)
{
  TimelineRequest *request = data;

  fray_replay_unref (request->replay);
  g_clear_pointer (&request->run, fray_run_unref);
  g_free (request->viewer);
  g_free (request);
}

static void
make_timeline (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const TimelineRequest *request = data;
  GError *error = NULL;
  g_autoptr (FrayReplay) replay = NULL;
  FrayDetail detail = request->detail;

  if (request->viewer) {
    g_autoptr (FrayValue) redacted = fray_replay_redact (request->replay, request->viewer, TRUE, &error);
    if (redacted)
      replay = fray_replay_new (redacted, cancellable, &error);
    /* The arguments of calls would give away what is hidden. */
    detail = FRAY_DETAIL_ACTIONS;
  } else {
    replay = fray_replay_ref (request->replay);
  }
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, fray_timeline_new (replay, request->run, detail),
                           (GDestroyNotify) fray_timeline_unref);
}

const char *
fray_panes_get_viewer (FrayPanes *self)
{
  const FrayEntity *side = self->replay ? fray_replay_target (self->replay, self->viewer) : NULL;

  if (!side || side->kind != FRAY_ENTITY_SIDE || !fray_replay_has_secrets (self->replay))
    return NULL;
  return self->viewer;
}

static void
update_viewers (FrayPanes *self)
{
  const GPtrArray *sides = fray_replay_entities (self->replay, FRAY_ENTITY_SIDE);
  GtkStringList *names = GTK_STRING_LIST (gtk_drop_down_get_model (self->viewers));
  gboolean is_same = g_list_model_get_n_items (G_LIST_MODEL (names)) == sides->len + 1;
  const FrayEntity *viewer = fray_replay_target (self->replay, fray_panes_get_viewer (self));

  for (guint i = 0; is_same && i < sides->len; i++)
    is_same = g_str_equal (gtk_string_list_get_string (names, i + 1),
                           fray_value_name (((const FrayEntity *) sides->pdata[i])->value));
  if (!is_same)
    gtk_string_list_splice (names, 1, g_list_model_get_n_items (G_LIST_MODEL (names)) - 1, NULL);
  for (guint i = 0; !is_same && i < sides->len; i++)
    gtk_string_list_append (names, fray_value_name (((const FrayEntity *) sides->pdata[i])->value));
  gtk_drop_down_set_selected (self->viewers, viewer ? viewer->index + 1 : 0);
}

static void
update_controls (FrayPanes *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);

  fray_panes_update_actions (self);
  gtk_widget_set_visible (self->viewer_box, timeline && fray_replay_has_secrets (self->replay));
  gtk_widget_set_visible (self->export_view, fray_panes_get_viewer (self) != NULL);
  if (!timeline)
    return;
  self->updating = TRUE;
  update_viewers (self);
  gtk_widget_set_sensitive (GTK_WIDGET (self->calls), self->run && !fray_panes_get_viewer (self));
  gtk_widget_set_tooltip_text (
    GTK_WIDGET (self->calls), self->run && fray_panes_get_viewer (self)
                                ? _ ("Calls would give away what is hidden; under View as, choose Everything")
                                : _ ("Every Call That the Rules Made"));
  gtk_toggle_button_set_active (timeline->detail == FRAY_DETAIL_CALLS ? self->calls : self->actions, TRUE);
  self->updating = FALSE;
  fray_panes_update_layout (self, timeline);
  gtk_stack_set_visible_child (self->body, self->battle);
}

static guint
find_arrival (FrayPanes *self, const FrayTimeline *timeline)
{
  const FrayTimeline *old = fray_cursor_get_timeline (self->cursor);
  guint question = old ? fray_timeline_find_question (timeline, fray_cursor_get_beat (self->cursor)->question)
                       : FRAY_NO_INDEX;

  if (self->arrival == FRAY_ARRIVE_END)
    return G_MAXUINT;
  if (self->arrival == FRAY_ARRIVE_START || !old)
    return 0;
  if (self->arrival == FRAY_ARRIVE_QUESTION && question != FRAY_NO_INDEX)
    return question;
  return fray_timeline_match (timeline, old, fray_cursor_get_position (self->cursor));
}

static void
on_made (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayPanes *self = FRAY_PANES (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayTimeline) timeline = g_task_propagate_pointer (G_TASK (result), &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->making);
  if (!timeline) {
    fray_panes_show_message (self, _ ("This Battle Cannot Be Shown"), error->message, NULL);
    return;
  }
  gboolean plays_on = self->arrival == FRAY_ARRIVE_SAME && fray_cursor_is_playing (self->cursor);
  const char *about = NULL;
  g_autofree char *id = g_strdup (fray_cursor_get_why (self->cursor, &about));
  g_autofree char *target = g_strdup (about);
  fray_cursor_set_timeline (self->cursor, timeline, find_arrival (self, timeline));
  update_controls (self);
  if (self->asks_again)
    fray_cursor_ask_why (self->cursor, target, id);
  self->asks_again = FALSE;
  if (plays_on && fray_cursor_get_playback (self->cursor) == FRAY_PLAYBACK_PAUSED)
    fray_cursor_play (self->cursor);
  if (self->is_new) {
    self->is_new = FALSE;
    fray_lesson_bar_begin (self->lesson);
    g_signal_emit (self, shown_signal, 0);
  }
}

static void
stop_making (FrayPanes *self)
{
  g_cancellable_cancel (self->making);
  g_clear_object (&self->making);
}

static void
remake (FrayPanes *self, FrayArrival arrival)
{
  TimelineRequest *request = g_new0 (TimelineRequest, 1);

  /* A battle that has not been shown yet still arrives where it was meant to. */
  if (!self->making || arrival != FRAY_ARRIVE_SAME)
    self->arrival = arrival;
  stop_making (self);
  self->making = g_cancellable_new ();
  *request = (TimelineRequest){ fray_replay_ref (self->replay), self->run ? fray_run_ref (self->run) : NULL,
                                g_strdup (fray_panes_get_viewer (self)), self->detail };

  g_autoptr (GTask) task = g_task_new (self, self->making, on_made, NULL);
  g_task_set_task_data (task, request, free_request);
  fray_task_run (task, make_timeline);
}

static void
forget_battle (FrayPanes *self)
{
  g_clear_pointer (&self->replay, fray_replay_unref);
  g_clear_pointer (&self->run, fray_run_unref);
}

void
fray_panes_mark_saved (FrayPanes *self, FrayValue *bookmarks)
{
  FRAY_VALUE_EACH (bookmark, bookmarks)
    g_hash_table_add (self->saved, fray_value_ref (bookmark));
}

gboolean
fray_panes_is_saved (FrayPanes *self, FrayValue *bookmark)
{
  return g_hash_table_contains (self->saved, bookmark);
}

void
fray_panes_mark_unsaved (FrayPanes *self)
{
  g_hash_table_remove_all (self->saved);
}

void
fray_panes_show (FrayPanes *self, FrayReplay *replay, FrayRun *run, FrayArrival arrival)
{
  forget_battle (self);
  self->replay = fray_replay_ref (replay);
  self->run = run ? fray_run_ref (run) : NULL;
  self->is_new = TRUE;
  if (arrival == FRAY_ARRIVE_START) {
    FrayValue *bookmarks = fray_value_get (replay->root, "bookmarks");
    g_hash_table_remove_all (self->saved);
    fray_panes_mark_saved (self, bookmarks);
    fray_cursor_set_bookmarks (self->cursor, bookmarks);
    /* A lesson's captions speak of the diagram and the rules. */
    if (fray_value_length (bookmarks) > 0)
      gtk_toggle_button_set_active (self->play_view, FALSE);
  }
  remake (self, arrival);
}

static void
set_link (GtkWidget *link, const char *place)
{
  gtk_widget_set_visible (link, place != NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (link), "s", place ? place : "");
  gtk_widget_set_tooltip_text (link, place);
}

void
fray_panes_show_message (FrayPanes *self, const char *title, const char *text, const char *place)
{
  g_autofree char *markup = g_markup_escape_text (text ? text : "", -1);

  stop_making (self);
  forget_battle (self);
  fray_cursor_set_timeline (self->cursor, NULL, 0);
  update_controls (self);
  fray_panes_set_notice (self, NULL, NULL);
  adw_status_page_set_title (self->message, title);
  adw_status_page_set_description (self->message, markup);
  set_link (self->message_link, place);
  gtk_stack_set_visible_child (self->body, GTK_WIDGET (self->message));
}

void
fray_panes_set_notice (FrayPanes *self, const char *text, const char *place)
{
  gtk_label_set_text (self->notice_text, text ? text : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->notice_text), text);
  set_link (self->notice_link, place);
  gtk_widget_set_visible (self->notice, text != NULL);
}

void
fray_panes_tell_failure (FrayPanes *self, const FrayRun *run, gboolean linked)
{
  g_autofree char *text =
    run && run->failure ? fray_route_retell (fray_rules_get_pack (run->rules), run->failure->message) : NULL;

  fray_panes_set_notice (self, text, text && linked ? run->failure_place : NULL);
}

void
fray_panes_set_viewer (FrayPanes *self, const char *side)
{
  g_free (self->viewer);
  self->viewer = g_strdup (side);
}

void
fray_panes_set_busy (FrayPanes *self, gboolean busy)
{
  gtk_spinner_set_spinning (GTK_SPINNER (self->spinner), busy);
}

void
fray_panes_set_tools (FrayPanes *self, GtkWidget *tools)
{
  adw_bin_set_child (self->tools, tools);
}

void
fray_panes_set_prompt (FrayPanes *self, GtkWidget *prompt)
{
  adw_bin_set_child (self->prompt, prompt);
}

FrayCursor *
fray_panes_get_cursor (FrayPanes *self)
{
  return self->cursor;
}

FrayStage *
fray_panes_get_stage (FrayPanes *self)
{
  return FRAY_STAGE (self->stage);
}

static void
on_detail_chosen (FrayPanes *self)
{
  if (self->updating || !self->replay)
    return;
  self->detail = gtk_toggle_button_get_active (self->calls) ? FRAY_DETAIL_CALLS : FRAY_DETAIL_ACTIONS;
  remake (self, FRAY_ARRIVE_SAME);
}

static void
on_viewer_chosen (FrayPanes *self)
{
  if (self->updating || !self->replay)
    return;
  const GPtrArray *sides = fray_replay_entities (self->replay, FRAY_ENTITY_SIDE);
  guint index = gtk_drop_down_get_selected (self->viewers) - 1;
  fray_panes_set_viewer (self, index < sides->len ? ((const FrayEntity *) sides->pdata[index])->id : NULL);
  remake (self, FRAY_ARRIVE_SAME);
}

static void
fray_panes_dispose (GObject *object)
{
  FrayPanes *self = FRAY_PANES (object);

  stop_making (self);
  forget_battle (self);
  if (self->cursor)
    g_signal_handlers_disconnect_by_data (self->play_view, self);
  g_clear_object (&self->cursor);
  g_clear_object (&self->view_actions);
  g_clear_pointer (&self->viewer, g_free);
  G_OBJECT_CLASS (fray_panes_parent_class)->dispose (object);
}

static void
fray_panes_finalize (GObject *object)
{
  g_hash_table_unref (FRAY_PANES (object)->saved);
  G_OBJECT_CLASS (fray_panes_parent_class)->finalize (object);
}

#define BIND(member) gtk_widget_class_bind_template_child (widget_class, FrayPanes, member)

static void
fray_panes_class_init (FrayPanesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fray_panes_dispose;
  G_OBJECT_CLASS (klass)->finalize = fray_panes_finalize;
  g_type_ensure (FRAY_TYPE_STAGE);
  g_type_ensure (FRAY_TYPE_LOG_VIEW);
  g_type_ensure (FRAY_TYPE_DIAGRAM_PANE);
  g_type_ensure (FRAY_TYPE_TRANSPORT);
  g_type_ensure (FRAY_TYPE_LESSON_BAR);
  g_type_ensure (FRAY_TYPE_FIND_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-panes.ui");
  BIND (tools);
  BIND (prompt);
  BIND (log_below);
  BIND (log_tab);
  BIND (spinner);
  BIND (viewer_box);
  BIND (export_view);
  BIND (notice);
  BIND (notice_link);
  BIND (message_link);
  BIND (battle);
  BIND (log_scroller);
  BIND (notice_text);
  BIND (message);
  BIND (body);
  BIND (inspector);
  BIND (viewers);
  BIND (calls);
  BIND (actions);
  BIND (stage);
  BIND (log);
  BIND (diagram);
  BIND (transport);
  BIND (lesson);
  BIND (find);
  BIND (present);
  BIND (play_view);
  BIND (diagram_box);
  BIND (stage_box);
  BIND (tabs_box);
  BIND (tab_bar);
  BIND (breakpoint_buttons);
  BIND (find_toggle);
  BIND (halves);
  BIND (left);
  BIND (right);
  gtk_widget_class_bind_template_callback (widget_class, on_detail_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_viewer_chosen);
  fray_panes_class_install_view (widget_class);
  fray_panes_class_install_actions (widget_class);
  g_signal_new ("saved", FRAY_TYPE_PANES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  shown_signal =
    g_signal_new ("shown", FRAY_TYPE_PANES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_panes_init (FrayPanes *self)
{
  self->cursor = fray_cursor_new ();
  self->detail = FRAY_DETAIL_CALLS;
  self->saved = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) fray_value_unref, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  fray_widget_set_name (self->viewers, _ ("View as"));
  fray_canvas_set_cursor (self->stage, self->cursor);
  fray_canvas_set_cursor (self->log, self->cursor);
  fray_canvas_set_cursor (self->diagram, self->cursor);
  fray_transport_set_cursor (self->transport, self->cursor);
  fray_panes_init_layout (self);
  fray_lesson_bar_set_cursor (self->lesson, self->cursor);
  fray_find_bar_set_log (self->find, FRAY_LOG_VIEW (self->log));
  g_object_bind_property (self->find, "visible", self->find_toggle, "active", G_BINDING_BIDIRECTIONAL);
  g_signal_connect_object (self->cursor, "played", G_CALLBACK (gtk_widget_queue_draw), self->stage,
                           G_CONNECT_SWAPPED);
  fray_panes_init_actions (self);
  fray_panes_init_view (self);
  update_controls (self);
}
