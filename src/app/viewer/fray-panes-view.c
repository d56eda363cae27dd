/* The View menu and Present: which panes show, the zoom, full screen, and a clicker's keys. */
#include "app/viewer/fray-panes-private.h"

#include "app/widgets/fray-command-key.h"
#include "app/widgets/fray-keys.h"
#include "app/widgets/fray-widgets.h"

/* The menu has one item for all the tabs, and one for each of these, whose word names its action. */
static const FrayPane toggled_panes[] = { FRAY_PANE_STAGE, FRAY_PANE_BEFORE_AFTER, FRAY_PANE_HELD,
                                          FRAY_PANE_DIAGRAM, FRAY_PANE_LOG };

static FrayPaneSet
panes_of (GAction *action)
{
  const char *name = g_action_get_name (action);

  return g_str_equal (name, "tabs") ? FRAY_PANES_TABS : fray_pane_from_word (name);
}

static void
toggle_pane (GAction *action, GVariant *parameter, FrayPanes *self)
{
  FrayPaneSet pane = panes_of (action);
  FrayPaneSet panes = fray_cursor_get_panes (self->cursor);

  if (panes & pane)
    panes &= ~pane;
  else
    panes |= pane;
  /* The stage and its two halves take each other's place. */
  if (pane == FRAY_PANE_STAGE)
    panes &= ~FRAY_PANE_BEFORE_AFTER;
  if (pane == FRAY_PANE_BEFORE_AFTER)
    panes |= FRAY_PANE_STAGE;
  fray_cursor_set_panes (self->cursor, panes);
}

static void
set_checked (FrayPanes *self, const char *name)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self->view_actions), name);
  gboolean is_shown = (fray_cursor_get_panes (self->cursor) & panes_of (action)) != 0;

  g_simple_action_set_state (G_SIMPLE_ACTION (action), g_variant_new_boolean (is_shown));
}

static void
on_arranged (FrayPanes *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (toggled_panes); i++)
    set_checked (self, fray_pane_get_word (toggled_panes[i]));
  set_checked (self, "tabs");
  for (int zoom = FRAY_LEAST_ZOOM; zoom <= FRAY_MOST_ZOOM; zoom++) {
    g_autofree char *style = g_strdup_printf (zoom < 0 ? "zoom-out-%d" : "zoom-in-%d", ABS (zoom));
    fray_widget_set_class (self, style, zoom == fray_cursor_get_zoom (self->cursor));
  }
}

/* By a number of steps; 0 is the usual size. */
static void
zoom (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayCursor *cursor = FRAY_PANES (widget)->cursor;
  int steps = g_variant_get_int32 (parameter);

  fray_cursor_set_zoom (cursor, steps == 0 ? 0 : fray_cursor_get_zoom (cursor) + steps);
}

static gboolean
on_scroll (GtkEventController *controller, double dx, double dy, GtkWidget *widget)
{
  if (!fray_control_is_held (gtk_event_controller_get_current_event_state (controller)) || dy == 0)
    return FALSE;
  return gtk_widget_activate_action (widget, "panes.zoom", "i", dy < 0 ? 1 : -1);
}

static void
toggle_full_screen (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));

  if (gtk_window_is_fullscreen (window))
    gtk_window_unfullscreen (window);
  else
    gtk_window_fullscreen (window);
}

/* A clicker goes from stop to stop of a lesson, and otherwise from line to line. */
static void
turn_page (GtkWidget *widget, const char *name, GVariant *forward)
{
  FrayPanes *self = FRAY_PANES (widget);

  if (fray_value_length (fray_cursor_get_bookmarks (self->cursor)) > 0)
    gtk_widget_activate_action_variant (GTK_WIDGET (self->lesson), "lesson.walk", forward);
  else
    fray_cursor_step_line (self->cursor, FRAY_LINE_INTO, g_variant_get_boolean (forward));
}

/* The header bar grows too, for as long as the presentation is what the window shows. */
static void
enlarge_window (FrayPanes *self)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));
  gboolean is_shown = gtk_widget_get_mapped (GTK_WIDGET (self));

  if (window)
    fray_widget_set_class (window, "presenting",
                           is_shown && gtk_widget_has_css_class (GTK_WIDGET (self), "presenting"));
}

static void
on_present_toggled (FrayPanes *self)
{
  gboolean presenting = gtk_toggle_button_get_active (self->present);

  fray_widget_set_class (self, "presenting", presenting);
  enlarge_window (self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.turn-page", presenting);
  fray_cursor_set_presenting (self->cursor, presenting);
  fray_panes_arrange (self);
}

void
fray_panes_class_install_view (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "panes.zoom", "i", zoom);
  gtk_widget_class_install_action (widget_class, "panes.full-screen", NULL, toggle_full_screen);
  gtk_widget_class_install_action (widget_class, "panes.turn-page", "b", turn_page);
}

static void
add_toggle (FrayPanes *self, const char *name)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (name, NULL, g_variant_new_boolean (FALSE));

  g_signal_connect_object (action, "activate", G_CALLBACK (toggle_pane), self, 0);
  g_action_map_add_action (G_ACTION_MAP (self->view_actions), G_ACTION (action));
}

void
fray_panes_init_view (FrayPanes *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);

  self->view_actions = g_simple_action_group_new ();
  for (guint i = 0; i < G_N_ELEMENTS (toggled_panes); i++)
    add_toggle (self, fray_pane_get_word (toggled_panes[i]));
  add_toggle (self, "tabs");
  gtk_widget_insert_action_group (widget, "view", G_ACTION_GROUP (self->view_actions));
  g_signal_connect_object (self->cursor, "arranged", G_CALLBACK (on_arranged), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->present, "toggled", G_CALLBACK (on_present_toggled), self);
  g_signal_connect_after (self, "map", G_CALLBACK (enlarge_window), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (enlarge_window), NULL);
  on_arranged (self);

  fray_keys_add (widget, "a", "view.before_after", NULL);
  fray_keys_add (widget, "<Alt>Return", "panes.full-screen", NULL);
  fray_keys_add (widget, "<Control>plus|<Control>equal", "panes.zoom", g_variant_new_int32 (1));
  fray_keys_add (widget, "<Control>minus", "panes.zoom", g_variant_new_int32 (-1));
  fray_keys_add (widget, "<Control>0", "panes.zoom", g_variant_new_int32 (0));
  /* These come before whatever has the focus or the pointer, which would scroll. */
  for (int forward = FALSE; forward <= TRUE; forward++) {
    GtkEventController *keys = fray_keys_add (widget, forward ? "Page_Down" : "Page_Up", "panes.turn-page",
                                              g_variant_new_boolean (forward));
    gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  }
  gtk_widget_action_set_enabled (widget, "panes.turn-page", FALSE);
  gtk_event_controller_set_propagation_phase (scroll, GTK_PHASE_CAPTURE);
  g_signal_connect (scroll, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (widget, scroll);
}
