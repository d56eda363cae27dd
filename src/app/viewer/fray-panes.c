#include "app/viewer/fray-panes.h"

#include "app/viewer/fray-breakpoint-view.h"
#include "app/viewer/fray-diagram-pane.h"
#include "app/viewer/fray-find-bar.h"
#include "app/viewer/fray-lesson-bar.h"
#include "app/viewer/fray-log-view.h"
#include "app/viewer/fray-notes-view.h"
#include "app/viewer/fray-transport.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-keys.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "draw/stage/fray-scene.h"
#include "model/fray-route.h"
#include "replay/fray-redact.h"

#include <glib/gi18n.h>

#define STAGE_SHARE 0.74 /* Of the height that it shares with the log. */

struct _FrayPanes {
  GtkBox parent_instance;
  AdwBin *tools, *prompt, *log_below, *log_tab;
  GtkWidget *spinner, *viewer_box, *export_view, *notice, *notice_link, *message_link, *battle, *log_scroller;
  GtkLabel *notice_text;
  AdwStatusPage *message;
  GtkStack *body, *inspector;
  GtkDropDown *viewers;
  GtkPaned *halves, *left, *right;
  GtkToggleButton *calls, *actions, *present, *find_toggle;
  FrayCanvas *stage, *log, *diagram;
  FrayTransport *transport;
  FrayLessonBar *lesson;
  FrayFindBar *find;

  FrayCursor *cursor;
  FrayReplay *replay; /* With nothing hidden. NULL while a message is shown. */
  FrayRun *run;
  GHashTable *saved; /* The set of bookmarks that a file holds. Lists of them share their members. */
  char *viewer;
  FrayDetail detail;    /* As the person last chose it. */
  FrayArrival arrival;  /* Of the timeline that is being made. */
  GCancellable *making; /* NULL when none is. */
  gboolean is_new;      /* That timeline is of another battle, and not only another view. */
  gboolean asks_again;  /* Why is to answer the same question in that timeline. */
  gboolean updating;    /* The controls are being set, not used. */
};

G_DEFINE_FINAL_TYPE (FrayPanes, fray_panes, GTK_TYPE_BOX)

static guint shown_signal, saved_signal;

typedef struct {
  FrayReplay *replay;
  FrayRun *run;
  char *viewer;
  FrayDetail detail;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  fray_replay_unref (job->replay);
  g_clear_pointer (&job->run, fray_run_unref);
  g_free (job->viewer);
  g_free (job);
}

static void
make_timeline (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;
  g_autoptr (FrayValue) known =
    job->viewer ? fray_replay_redact (job->replay, job->viewer, TRUE, &error) : NULL;
  g_autoptr (FrayReplay) replay =
    known ? fray_replay_new (known, cancellable, &error) : fray_replay_ref (job->replay);

  if (error)
    g_task_return_error (task, error);
  else /* The arguments of calls would give away what is hidden. */
    g_task_return_pointer (task,
                           fray_timeline_new (replay, job->run, known ? FRAY_DETAIL_ACTIONS : job->detail),
                           (GDestroyNotify) fray_timeline_unref);
}

static const char *
get_viewer (FrayPanes *self)
{
  const FrayEntity *side = self->replay ? fray_replay_target (self->replay, self->viewer) : NULL;
  return side && side->kind == FRAY_ENTITY_SIDE && fray_replay_has_secrets (self->replay) ? self->viewer
                                                                                          : NULL;
}

static void
update_viewers (FrayPanes *self)
{
  const GPtrArray *sides = fray_replay_entities (self->replay, FRAY_ENTITY_SIDE);
  GtkStringList *names = GTK_STRING_LIST (gtk_drop_down_get_model (self->viewers));
  gboolean is_same = g_list_model_get_n_items (G_LIST_MODEL (names)) == sides->len + 1;
  const FrayEntity *viewer = fray_replay_target (self->replay, get_viewer (self));

  for (guint i = 0; is_same && i < sides->len; i++)
    is_same = g_str_equal (gtk_string_list_get_string (names, i + 1),
                           fray_value_name (((const FrayEntity *) sides->pdata[i])->value));
  if (!is_same)
    gtk_string_list_splice (names, 1, g_list_model_get_n_items (G_LIST_MODEL (names)) - 1, NULL);
  for (guint i = 0; !is_same && i < sides->len; i++)
    gtk_string_list_append (names, fray_value_name (((const FrayEntity *) sides->pdata[i])->value));
  gtk_drop_down_set_selected (self->viewers, viewer ? viewer->index + 1 : 0);
}

/* Gives the start of @paned a share of its length. A GtkPaned then keeps that share as it is resized. */
static void
divide (GtkPaned *paned, double share)
{
  int length =
    gtk_widget_get_size (GTK_WIDGET (paned), gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));

  if (length > 0)
    fray_paned_set_position (paned, (int) (length * share));
}

/* A GtkPaned that shows one child keeps neither its share nor the length that it was a share of. So once the
 * log is back, the stage's share is set anew, after the frame in which the two are laid out. */
static void
divide_stage (GdkFrameClock *clock, FrayPanes *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self->left)))
    return;
  g_signal_handlers_disconnect_by_func (clock, divide_stage, self);
  divide (self->left, STAGE_SHARE);
}

/* A card table needs the whole height, so there the log joins the tabs. */
static void
place_log (FrayPanes *self, gboolean in_tab)
{
  AdwBin *from = in_tab ? self->log_below : self->log_tab;
  g_autoptr (GtkWidget) log = g_object_ref (self->log_scroller);

  if (adw_bin_get_child (from) != log)
    return;
  adw_bin_set_child (from, NULL);
  adw_bin_set_child (in_tab ? self->log_tab : self->log_below, log);
  gtk_widget_set_visible (GTK_WIDGET (self->log_below), !in_tab);
  divide (self->right, in_tab ? 0.5 : 0.6);

  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self));
  if (!in_tab && clock)
    g_signal_connect_object (clock, "after-paint", G_CALLBACK (divide_stage), self, 0);
}

/* Returns whether the tab has only now appeared. */
static gboolean
show_tab (FrayPanes *self, const char *name, gboolean visible)
{
  GtkStackPage *page =
    gtk_stack_get_page (self->inspector, gtk_stack_get_child_by_name (self->inspector, name));
  gboolean appears = visible && !gtk_stack_page_get_visible (page);

  if (!visible && g_strcmp0 (gtk_stack_get_visible_child_name (self->inspector), name) == 0)
    gtk_stack_set_visible_child_name (self->inspector, adw_bin_get_child (self->log_tab) ? "log" : "state");
  gtk_stack_page_set_visible (page, visible);
  return appears;
}

static void
update_tabs (FrayPanes *self, const FrayTimeline *timeline)
{
  gboolean is_table = fray_scene_wants_table (self->replay);
  gboolean has_calls = timeline->detail == FRAY_DETAIL_CALLS;

  place_log (self, is_table);
  if (show_tab (self, "log", is_table))
    gtk_stack_set_visible_child_name (self->inspector, "log");
  if (show_tab (self, "rule", has_calls) && !is_table)
    gtk_stack_set_visible_child_name (self->inspector, "rule");
}

static void
update_controls (FrayPanes *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.export-diagram", timeline != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.export", timeline != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.bookmark", timeline != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.continue", timeline != NULL);
  gtk_widget_set_visible (self->viewer_box, timeline && fray_replay_has_secrets (self->replay));
  gtk_widget_set_visible (self->export_view, get_viewer (self) != NULL);
  if (!timeline)
    return;
  self->updating = TRUE;
  update_viewers (self);
  gtk_widget_set_sensitive (GTK_WIDGET (self->calls), self->run && !get_viewer (self));
  gtk_widget_set_tooltip_text (
    GTK_WIDGET (self->calls), self->run && get_viewer (self)
                                ? _ ("Calls would give away what is hidden; under View as, choose Everything")
                                : _ ("Every Call That the Rules Made"));
  gtk_toggle_button_set_active (timeline->detail == FRAY_DETAIL_CALLS ? self->calls : self->actions, TRUE);
  self->updating = FALSE;
  update_tabs (self, timeline);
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
  g_autofree char *id = g_strdup (fray_cursor_get_why (self->cursor, &about)), *target = g_strdup (about);
  fray_cursor_set_timeline (self->cursor, timeline, find_arrival (self, timeline));
  update_controls (self);
  if (self->asks_again)
    fray_cursor_ask_why (self->cursor, target, id);
  self->asks_again = FALSE;
  if (plays_on && fray_cursor_get_playback (self->cursor) == FRAY_PLAYBACK_PAUSED)
    fray_cursor_play (self->cursor);
  if (self->is_new) {
    self->is_new = FALSE;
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
  Job *job = g_new0 (Job, 1);

  /* A battle that has not been shown yet still arrives where it was meant to. */
  if (!self->making || arrival != FRAY_ARRIVE_SAME)
    self->arrival = arrival;
  stop_making (self);
  self->making = g_cancellable_new ();
  *job = (Job){ fray_replay_ref (self->replay), self->run ? fray_run_ref (self->run) : NULL,
                g_strdup (get_viewer (self)), self->detail };

  g_autoptr (GTask) task = g_task_new (self, self->making, on_made, NULL);
  g_task_set_task_data (task, job, free_job);
  fray_task_run (task, make_timeline);
}

static void
forget_battle (FrayPanes *self)
{
  g_clear_pointer (&self->replay, fray_replay_unref);
  g_clear_pointer (&self->run, fray_run_unref);
}

static void
note_saved (FrayPanes *self, FrayValue *bookmarks)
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
    note_saved (self, bookmarks);
    fray_cursor_set_bookmarks (self->cursor, bookmarks);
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

typedef struct {
  FrayPanes *panes;
  FrayValue *bookmarks;
  FrayExported exported;
  gpointer data;
} Export;

static void
on_exported (gboolean written, gpointer data)
{
  Export *export = data;

  if (written) {
    note_saved (export->panes, export->bookmarks);
    g_signal_emit (export->panes, saved_signal, 0);
  }
  if (export->exported)
    export->exported (written, export->data);
  g_object_unref (export->panes);
  fray_value_unref (export->bookmarks);
  g_free (export);
}

void
fray_panes_export (FrayPanes *self, FrayReplay *replay, FrayValue *bookmarks, FrayExported exported,
                   gpointer data)
{
  Export *export = g_new (Export, 1);

  *export = (Export){ g_object_ref (self), fray_value_ref (bookmarks), exported, data };
  fray_export_save_replay (GTK_WIDGET (self), replay, NULL, bookmarks, on_exported, export);
}

static void
export_replay (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayPanes *self = FRAY_PANES (widget);

  if (self->replay)
    fray_panes_export (self, self->replay, fray_cursor_get_bookmarks (self->cursor), NULL, NULL);
}

static void
export_view (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayPanes *self = FRAY_PANES (widget);

  if (get_viewer (self))
    fray_export_save_replay (widget, self->replay, get_viewer (self), NULL, NULL, NULL);
}

static void
export_diagram (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_widget_activate_action (GTK_WIDGET (FRAY_PANES (widget)->diagram), "diagram.export", NULL);
}

static void
on_present_toggled (FrayPanes *self)
{
  gboolean presenting = gtk_toggle_button_get_active (self->present);

  (presenting ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self), "presenting");
  fray_cursor_set_presenting (self->cursor, presenting);
  /* Large rows need more of the height. */
  divide (self->right, presenting ? 0.7 : adw_bin_get_child (self->log_tab) ? 0.5 : 0.6);
}

static void
see_all (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FRAY_PANES (widget)->asks_again = TRUE;
  gtk_drop_down_set_selected (FRAY_PANES (widget)->viewers, 0);
}

static void
on_stopped (FrayPanes *self, guint index)
{
  if (index == FRAY_NO_INDEX) {
    fray_dialogs_toast (GTK_WIDGET (self), _ ("No breakpoint is reached that way"));
    return;
  }
  g_autofree char *which = fray_breakpoint_describe (
    &g_array_index (fray_cursor_get_breakpoints (self->cursor), FrayBreakpoint, index),
    fray_cursor_get_timeline (self->cursor));
  g_autofree char *text = g_strdup_printf (_ ("Breakpoint: %s"), which);

  fray_dialogs_toast (GTK_WIDGET (self), text);
}

static void
go_to_breakpoint (GtkWidget *widget, const char *name, GVariant *forward)
{
  FrayPanes *self = FRAY_PANES (widget);

  if (fray_cursor_get_breakpoints (self->cursor)->len == 0)
    gtk_stack_set_visible_child_name (self->inspector, "breakpoints");
  else if (!fray_cursor_continue (self->cursor, g_variant_get_boolean (forward)))
    on_stopped (self, FRAY_NO_INDEX);
}

static void
on_asked (FrayPanes *self)
{
  gtk_stack_set_visible_child_name (self->inspector, "why");
}

static void
show_rule (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_stack_set_visible_child_name (FRAY_PANES (widget)->inspector, "rule");
}

static void
ask_why (GtkWidget *widget, const char *name, GVariant *parameter)
{
  fray_cursor_ask_why (FRAY_PANES (widget)->cursor, NULL, NULL);
}

static void
bookmark (GtkWidget *widget, const char *name, GVariant *parameter)
{
  fray_lesson_bar_edit (FRAY_PANES (widget)->lesson);
}

static void
find (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkWidget *bar = GTK_WIDGET (FRAY_PANES (widget)->find);

  gtk_widget_set_visible (bar, TRUE);
  gtk_widget_grab_focus (gtk_widget_get_first_child (bar));
}

/* The buttons above the diagram stand outside the widgets that own these actions. */
static void
pass_on (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayPanes *self = FRAY_PANES (widget);

  if (g_str_equal (name, "panes.zoom"))
    gtk_widget_activate_action_variant (GTK_WIDGET (self->diagram), "diagram.zoom", parameter);
  else
    gtk_widget_activate_action_variant (GTK_WIDGET (self->transport), "transport.forward", parameter);
}

static gboolean
divide_once_sized (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FrayPanes *self = data;

  if (gtk_widget_get_width (widget) == 0)
    return G_SOURCE_CONTINUE;
  divide (self->halves, 0.53);
  divide (self->left, STAGE_SHARE);
  divide (self->right, adw_bin_get_child (self->log_tab) ? 0.5 : 0.6);
  return G_SOURCE_REMOVE;
}

static void
on_first_mapped (GtkWidget *halves, FrayPanes *self)
{
  g_signal_handlers_disconnect_by_func (halves, on_first_mapped, self);
  gtk_widget_add_tick_callback (halves, divide_once_sized, self, NULL);
}

static void
fray_panes_dispose (GObject *object)
{
  FrayPanes *self = FRAY_PANES (object);

  stop_making (self);
  forget_battle (self);
  g_clear_object (&self->cursor);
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
  BIND (find_toggle);
  BIND (halves);
  BIND (left);
  BIND (right);
  gtk_widget_class_bind_template_callback (widget_class, on_detail_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_viewer_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_present_toggled);
  gtk_widget_class_install_action (widget_class, "panes.bookmark", NULL, bookmark);
  gtk_widget_class_install_action (widget_class, "panes.continue", "b", go_to_breakpoint);
  gtk_widget_class_install_action (widget_class, "panes.rule", NULL, show_rule);
  gtk_widget_class_install_action (widget_class, "panes.why", NULL, ask_why);
  gtk_widget_class_install_action (widget_class, "panes.see-all", NULL, see_all);
  gtk_widget_class_install_action (widget_class, "panes.find", NULL, find);
  gtk_widget_class_install_action (widget_class, "panes.export-diagram", NULL, export_diagram);
  gtk_widget_class_install_action (widget_class, "panes.export", NULL, export_replay);
  gtk_widget_class_install_action (widget_class, "panes.export-view", NULL, export_view);
  gtk_widget_class_install_action (widget_class, "panes.zoom", "i", pass_on);
  gtk_widget_class_install_action (widget_class, "panes.step", "s", pass_on);
  saved_signal =
    g_signal_new ("saved", FRAY_TYPE_PANES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  shown_signal =
    g_signal_new ("shown", FRAY_TYPE_PANES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
add_continue_keys (gpointer widget, GtkShortcutScope scope)
{
  for (int forward = FALSE; forward <= TRUE; forward++) {
    GtkEventController *keys =
      fray_keys_add (widget, forward ? "F8" : "<Shift>F8", "panes.continue", g_variant_new_boolean (forward));
    gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (keys), scope);
  }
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
  gtk_stack_add_titled (self->inspector, fray_notes_view_new (self->cursor, FRAY_NOTES_RULE), "rule",
                        _ ("Rule"));
  gtk_stack_add_titled (self->inspector, fray_notes_view_new (self->cursor, FRAY_NOTES_WHY), "why",
                        _ ("Why"));
  gtk_stack_add_titled (self->inspector, fray_notes_view_new (self->cursor, FRAY_NOTES_STATE), "state",
                        _ ("State"));
  gtk_stack_add_titled (self->inspector, fray_notes_view_new (self->cursor, FRAY_NOTES_TOTALS), "totals",
                        _ ("Totals"));
  gtk_stack_add_titled (self->inspector, fray_breakpoint_view_new (self->cursor), "breakpoints",
                        _ ("Breakpoints"));
  show_tab (self, "rule", FALSE);
  gtk_stack_set_visible_child_name (self->inspector, "state");
  g_signal_connect_object (self->cursor, "asked", G_CALLBACK (on_asked), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->cursor, "stopped", G_CALLBACK (on_stopped), self, G_CONNECT_SWAPPED);
  fray_lesson_bar_set_cursor (self->lesson, self->cursor);
  fray_find_bar_set_log (self->find, FRAY_LOG_VIEW (self->log));
  g_object_bind_property (self->find, "visible", self->find_toggle, "active", G_BINDING_BIDIRECTIONAL);
  g_signal_connect_object (self->cursor, "played", G_CALLBACK (gtk_widget_queue_draw), self->stage,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self->halves, "map", G_CALLBACK (on_first_mapped), self);
  fray_keys_add (GTK_WIDGET (self), "b", "panes.bookmark", NULL);
  fray_keys_add (GTK_WIDGET (self), "w", "panes.why", NULL);
  fray_keys_add (GTK_WIDGET (self), "slash", "panes.find", NULL);
  add_continue_keys (self, GTK_SHORTCUT_SCOPE_GLOBAL);
  /* A GtkPaned around the focus would take these for its handle, unless it has them itself. */
  add_continue_keys (self->halves, GTK_SHORTCUT_SCOPE_LOCAL);
  add_continue_keys (self->left, GTK_SHORTCUT_SCOPE_LOCAL);
  add_continue_keys (self->right, GTK_SHORTCUT_SCOPE_LOCAL);
  fray_keys_add (GTK_WIDGET (self), "<Control>e", "panes.export", NULL);
  update_controls (self);
}
