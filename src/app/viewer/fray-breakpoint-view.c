/* The Breakpoints tab: the list, and the controls that add one on an event or a condition. */
#include "app/viewer/fray-breakpoint-view.h"

#include "app/widgets/fray-widgets.h"
#include "debug/fray-condition.h"
#include "debug/fray-find.h"

#include <glib/gi18n.h>

#define TYPING_PAUSE 300 /* Milliseconds. */

struct _FrayBreakpointView {
  AdwBin parent_instance;
  FrayCursor *cursor;
  GtkWidget *list, *hint, *condition, *problem, *events;
  guint listed; /* How many rows there are. */
  guint timeout;
  GCancellable *checking; /* The condition that is being typed. */
  gboolean adds;          /* It is to be added if it is sound. */
};

G_DEFINE_FINAL_TYPE (FrayBreakpointView, fray_breakpoint_view, ADW_TYPE_BIN)

static guint
index_of (GtkWidget *control)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (control), "index"));
}

static void
on_toggled (GtkWidget *check, FrayBreakpointView *self)
{
  const FrayBreakpoint *breakpoint =
    &g_array_index (fray_cursor_get_breakpoints (self->cursor), FrayBreakpoint, index_of (check));

  fray_cursor_set_breakpoint (self->cursor, breakpoint->kind, breakpoint->text,
                              gtk_check_button_get_active (GTK_CHECK_BUTTON (check)));
}

static void
on_remove (GtkWidget *button, FrayBreakpointView *self)
{
  gtk_widget_grab_focus (self->condition);
  fray_cursor_remove_breakpoint (self->cursor, index_of (button));
}

static void
add_row (FrayBreakpointView *self, const FrayBreakpoint *breakpoint, guint index)
{
  g_autofree char *text = fray_breakpoint_describe (breakpoint, fray_cursor_get_timeline (self->cursor));
  GtkWidget *row = fray_box_add (self->list, fray_row_box_new (6));
  GtkWidget *check = fray_box_add (row, g_object_new (GTK_TYPE_CHECK_BUTTON, "active", breakpoint->enabled,
                                                      "child", fray_label_new (text, NULL), "tooltip-text",
                                                      text, "hexpand", TRUE, NULL));
  GtkWidget *remove =
    fray_box_add (row, fray_icon_button_new ("window-close-symbolic", _ ("Remove This Breakpoint")));

  fray_widget_set_name (check, text);
  g_object_set_data (G_OBJECT (check), "index", GUINT_TO_POINTER (index));
  g_object_set_data (G_OBJECT (remove), "index", GUINT_TO_POINTER (index));
  g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), self);
  g_signal_connect (remove, "clicked", G_CALLBACK (on_remove), self);
  if (breakpoint->problem)
    fray_box_add (self->list, fray_wrapped_label_new (breakpoint->problem, "error"));
}

static guint
count_rows (const GArray *breakpoints)
{
  guint count = breakpoints->len;

  for (guint i = 0; i < breakpoints->len; i++)
    count += g_array_index (breakpoints, FrayBreakpoint, i).problem != NULL;
  return count;
}

static void
fill (FrayBreakpointView *self)
{
  const GArray *breakpoints = fray_cursor_get_breakpoints (self->cursor);

  fray_container_clear (self->list);
  for (guint i = 0; i < breakpoints->len; i++)
    add_row (self, &g_array_index (breakpoints, FrayBreakpoint, i), i);
  self->listed = count_rows (breakpoints);
  gtk_widget_set_visible (self->hint, breakpoints->len == 0);
}

static void
on_moved (FrayBreakpointView *self)
{
  if (self->listed != count_rows (fray_cursor_get_breakpoints (self->cursor)))
    fill (self);
}

static void
add_event (GMenu *section, FrayBreakKind kind, const char *id, const char *name)
{
  g_autoptr (GString) label = g_string_new (name);

  g_string_replace (label, "_", "__", 0); /* One would be a mnemonic. */
  g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "breakpoints.add", "(us)", kind, id);
  g_menu_append_item (section, item);
}

static void
list_events (GtkMenuButton *button, gpointer data)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (FRAY_BREAKPOINT_VIEW (data)->cursor);
  gboolean is_traced = timeline && fray_timeline_shows_trace (timeline);
  FrayValue *pack = is_traced ? fray_value_get (timeline->run->replay, "pack") : NULL;
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) own = g_menu_new ();
  g_autoptr (GMenu) any = g_menu_new ();

  FRAY_VALUE_EACH (event, fray_value_get (pack, "events"))
    add_event (own, FRAY_BREAK_EVENT, fray_value_get_string (event, "id"),
               fray_value_get_string (event, "id"));
  for (const FrayHappening *happening = fray_breakpoint_happenings (); happening->id; happening++)
    if (is_traced || !happening->needs_trace)
      add_event (any, FRAY_BREAK_HAPPENING, happening->id, _ (happening->name));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (any));
  g_menu_append_section (menu, _ ("The Pack’s Events"), G_MENU_MODEL (own));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
add (GtkWidget *widget, const char *name, GVariant *parameter)
{
  guint kind = 0;
  const char *text = NULL;

  g_variant_get (parameter, "(u&s)", &kind, &text);
  fray_cursor_set_breakpoint (FRAY_BREAKPOINT_VIEW (widget)->cursor, kind, text, TRUE);
  fill (FRAY_BREAKPOINT_VIEW (widget));
}

static void
show_problem (FrayBreakpointView *self, const char *text)
{
  gtk_label_set_text (GTK_LABEL (self->problem), text ? text : "");
  gtk_widget_set_visible (self->problem, text != NULL);
  fray_widget_set_class (self->condition, "error", text != NULL);
}

static char *
get_condition (FrayBreakpointView *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->condition))));
}

static void
finish_check (FrayBreakpointView *self, FrayBreakKind kind, const GError *error)
{
  g_autofree char *text = get_condition (self);

  show_problem (self, error ? error->message : NULL);
  if (error || !self->adds)
    return;
  gtk_widget_activate_action (GTK_WIDGET (self), "breakpoints.add", "(us)", kind, text);
  gtk_editable_set_text (GTK_EDITABLE (self->condition), "");
}

static void
on_checked (GObject *source, GAsyncResult *result, gpointer view)
{
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    finish_check (view, FRAY_BREAK_FORMULA, error);
}

static void
stop_checking (FrayBreakpointView *self)
{
  g_clear_handle_id (&self->timeout, g_source_remove);
  g_cancellable_cancel (self->checking);
  g_clear_object (&self->checking);
}

/* The simple form comes first, since it works in any replay and can be about anyone. */
static void
check_condition (FrayBreakpointView *self, gboolean adds)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  g_autofree char *text = get_condition (self);
  g_autoptr (GError) error = NULL;

  stop_checking (self);
  self->adds = adds;
  if (!timeline || !*text) {
    show_problem (self, NULL);
  } else if (fray_find_check_condition (timeline->replay, text, &error) || !timeline->run) {
    finish_check (self, FRAY_BREAK_CONDITION, error);
  } else {
    self->checking = g_cancellable_new ();
    fray_condition_check (timeline->run, text, self->checking, on_checked, self);
  }
}

static void
on_typing_paused (gpointer view)
{
  FRAY_BREAKPOINT_VIEW (view)->timeout = 0;
  check_condition (view, FALSE);
}

static void
on_condition_changed (FrayBreakpointView *self)
{
  stop_checking (self);
  self->timeout = g_timeout_add_once (TYPING_PAUSE, on_typing_paused, self);
}

static void
add_condition (FrayBreakpointView *self)
{
  check_condition (self, TRUE);
}

GtkWidget *
fray_breakpoint_view_new (FrayCursor *cursor)
{
  FrayBreakpointView *self = g_object_new (FRAY_TYPE_BREAKPOINT_VIEW, NULL);

  self->cursor = g_object_ref (cursor);
  g_signal_connect_object (cursor, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (fill), NULL);
  return GTK_WIDGET (self);
}

static void
fray_breakpoint_view_dispose (GObject *object)
{
  G_OBJECT_CLASS (fray_breakpoint_view_parent_class)->dispose (object);
  stop_checking (FRAY_BREAKPOINT_VIEW (object));
}

static void
fray_breakpoint_view_finalize (GObject *object)
{
  g_clear_object (&FRAY_BREAKPOINT_VIEW (object)->cursor);
  G_OBJECT_CLASS (fray_breakpoint_view_parent_class)->finalize (object);
}

static void
fray_breakpoint_view_class_init (FrayBreakpointViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fray_breakpoint_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = fray_breakpoint_view_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "breakpoints.add", "(us)", add);
}

static void
fray_breakpoint_view_init (FrayBreakpointView *self)
{
  GtkWidget *column = fray_widget_add_classes (fray_column_box_new (4), "breakpoints");
  GtkWidget *adders = fray_box_add (column, fray_row_box_new (6));

  self->events = fray_box_add (adders, g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("On an Event"), NULL));
  self->condition = fray_box_add (
    adders, g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("On a condition, such as hp < 10"),
                          "secondary-icon-name", "list-add-symbolic", "secondary-icon-tooltip-text",
                          _ ("Add"), "hexpand", TRUE, NULL));
  self->problem = fray_box_add (column, fray_wrapped_label_new ("", "error"));
  self->list = fray_box_add (column, fray_column_box_new (0));
  self->hint = fray_box_add (
    column, fray_wrapped_label_new (
              _ ("No breakpoints yet. For one on a line, click its number in the Rule tab."), "dim-label"));
  gtk_widget_set_visible (self->problem, FALSE);
  fray_widget_set_name (self->events, _ ("On an Event"));
  fray_widget_set_name (self->condition, _ ("Condition"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->events), list_events, self, NULL);
  g_signal_connect_swapped (self->condition, "activate", G_CALLBACK (add_condition), self);
  g_signal_connect_swapped (self->condition, "icon-release", G_CALLBACK (add_condition), self);
  g_signal_connect_swapped (self->condition, "changed", G_CALLBACK (on_condition_changed), self);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                   GTK_POLICY_NEVER, "child", column, NULL));
}
