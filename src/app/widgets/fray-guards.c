/* A hook on "realize" finds each popover, tooltip and dialog, and gives it its workarounds. */
#include "app/widgets/fray-guards.h"

#include <gtk/gtk.h>

gboolean
fray_gtk_is_before (guint minor, guint micro)
{
  return gtk_check_version (4, minor, micro) != NULL;
}

/* The wheel over a popover that has no grab would scroll the pane behind it. GTK 4.8.3 and 4.22.4 alike. */
static gboolean
swallow_scroll (void)
{
  return GDK_EVENT_STOP;
}

static void
point_at_parent (GtkPopover *popover)
{
  gtk_popover_set_pointing_to (popover, NULL);
}

/* Keeps a popover by its window when what it points at has been scrolled out of sight, which we want on every
 * GTK. From 4.8.3 to 4.14.1 GDK would also fail an assertion; that is gone in 4.18.6. */
static void
point_into_window (GtkPopover *popover)
{
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (popover));
  GdkRectangle at;
  graphene_rect_t room;
  gboolean has_point = gtk_popover_get_pointing_to (popover, &at);

  if (!has_point)
    at = (GdkRectangle){ 0, 0, gtk_widget_get_width (parent), gtk_widget_get_height (parent) };
  if (!gtk_widget_compute_bounds (GTK_WIDGET (gtk_widget_get_native (parent)), parent, &room))
    return;
  GdkRectangle window = { (int) room.origin.x, (int) room.origin.y, (int) room.size.width,
                          (int) room.size.height };
  at.width = MAX (at.width, 1);
  at.height = MAX (at.height, 1);
  if (gdk_rectangle_intersect (&at, &window, NULL))
    return;
  int x = CLAMP (at.x, window.x, window.x + window.width - 2);
  int y = CLAMP (at.y, window.y, window.y + window.height - 2);
  gtk_popover_set_pointing_to (popover, &(GdkRectangle){ x, y, 1, 1 });
  if (!has_point)
    g_signal_connect (popover, "closed", G_CALLBACK (point_at_parent), NULL);
}

/* Only hiding releases a popover's grab, so one that went with its parent would block all input to every
 * window. Seen in GTK 4.8.3 and 4.10.1, gone in 4.12.1. */
static void
release_grab (GtkWidget *popover)
{
  if (gtk_popover_get_autohide (GTK_POPOVER (popover)))
    gtk_widget_set_visible (popover, FALSE);
}

static void
follow_focus_again (GtkWidget *popover, GtkViewport *viewport)
{
  gtk_viewport_set_scroll_to_focus (viewport, TRUE);
  g_signal_handlers_disconnect_by_func (popover, follow_focus_again, viewport);
}

/* A viewport takes the focus in a popover for its own, and scrolls to where that would be. What the popover
 * points at may then leave the screen. Seen in GTK 4.8.3; we want it on every GTK. */
static void
hold_viewports_still (GtkWidget *popover)
{
  for (GtkWidget *above = popover; above; above = gtk_widget_get_parent (above)) {
    if (!GTK_IS_VIEWPORT (above) || !gtk_viewport_get_scroll_to_focus (GTK_VIEWPORT (above)))
      continue;
    gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (above), FALSE);
    g_signal_connect_object (popover, "unmap", G_CALLBACK (follow_focus_again), above, 0);
  }
}

/* A menu that closes from a submenu keeps the focus, and then no key works. Seen in GTK 4.8.3, and untried on
 * later ones. */
static void
give_focus_back (GtkWidget *menu)
{
  GtkWidget *button = gtk_widget_get_parent (menu);
  GtkRoot *window = gtk_widget_get_root (menu);
  GtkWidget *focus = window ? gtk_root_get_focus (window) : NULL;

  if (window && gtk_widget_get_mapped (button) && (!focus || gtk_widget_is_ancestor (focus, menu)))
    gtk_widget_grab_focus (button);
}

static void
guard_popover (GtkWidget *popover)
{
  GtkEventController *wheel = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  g_signal_connect (wheel, "scroll", G_CALLBACK (swallow_scroll), NULL);
  gtk_widget_add_controller (popover, wheel);
  g_signal_connect (popover, "map", G_CALLBACK (hold_viewports_still), NULL);
  /* A label keeps its menu, so point_into_window() would see only the first time that it opens. */
  if (GTK_IS_LABEL (gtk_widget_get_parent (popover)))
    g_signal_connect_after (popover, "hide", G_CALLBACK (gtk_widget_unrealize), NULL);
  if (GTK_IS_POPOVER_MENU (popover) && GTK_IS_MENU_BUTTON (gtk_widget_get_parent (popover)))
    g_signal_connect_after (popover, "hide", G_CALLBACK (give_focus_back), NULL);
  if (fray_gtk_is_before (12, 1))
    g_signal_connect_after (popover, "unmap", G_CALLBACK (release_grab), NULL);
}

static void
keep_wide (GtkLabel *label)
{
  gtk_label_set_max_width_chars (label, 50);
}

/* A tooltip is made as wide as the same number of Latin letters, which wraps a Chinese one every few
 * characters. Seen in GTK 4.8.3, gone in 4.10.1. */
static void
widen_labels (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget)) {
    keep_wide (GTK_LABEL (widget));
    g_signal_connect (widget, "notify::max-width-chars", G_CALLBACK (keep_wide), NULL);
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    widen_labels (child);
}

/* GTK moves a tooltip that shows to the window that has the next event, at the same offset. In a dialog that
 * may be off the screen, where GDK fails an assertion. Seen from 4.8.3 to 4.14.1, gone in 4.18.6. */
static void
hide_tooltip (GtkWidget *tooltip)
{
  gtk_widget_set_visible (tooltip, FALSE);
}

static void
guard_tooltip (GtkWidget *tooltip)
{
  if (fray_gtk_is_before (10, 1))
    widen_labels (tooltip);
  if (fray_gtk_is_before (18, 6))
    g_signal_connect_after (tooltip, "unrealize", G_CALLBACK (hide_tooltip), NULL);
}

/* A closed dialog lives on while a job or a signal holds it. If its parent goes first, GTK keeps the pointer,
 * and follows it when the dialog is freed. Seen from 4.8.3 to 4.14.1, gone in 4.18.6. */
static void
forget_parent (GtkWindow *parent, GtkWindow *dialog)
{
  if (gtk_window_get_transient_for (dialog) == parent)
    gtk_window_set_transient_for (dialog, NULL);
}

static void
guard_dialog (GtkWindow *dialog)
{
  GtkWindow *parent = gtk_window_get_transient_for (dialog);

  if (!parent)
    return;
  if (fray_gtk_is_before (18, 6))
    g_signal_connect_object (parent, "destroy", G_CALLBACK (forget_parent), dialog, G_CONNECT_AFTER);
  /* GTK would wait until the closed parent is freed, which the dialog itself may prevent. Seen from 4.8.3
   * to 4.22.4. */
  if (gtk_window_get_destroy_with_parent (dialog))
    g_signal_connect_object (parent, "unrealize", G_CALLBACK (gtk_window_close), dialog, G_CONNECT_SWAPPED);
}

static void
guard (GtkWidget *widget)
{
  if (GTK_IS_POPOVER (widget))
    guard_popover (widget);
  else if (GTK_IS_WINDOW (widget))
    guard_dialog (GTK_WINDOW (widget));
  else if (g_str_equal (gtk_widget_get_css_name (widget), "tooltip"))
    guard_tooltip (widget);
}

static gboolean
on_any_realize (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (values);

  if (GTK_IS_NATIVE (widget) && !g_object_get_data (G_OBJECT (widget), "fray-guarded")) {
    g_object_set_data (G_OBJECT (widget), "fray-guarded", widget);
    guard (widget);
  }
  if (GTK_IS_POPOVER (widget))
    point_into_window (GTK_POPOVER (widget));
  return TRUE;
}

void
fray_guards_install (void)
{
  g_autoptr (GTypeClass) class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("realize", G_TYPE_FROM_CLASS (class)), 0, on_any_realize, NULL,
                              NULL);
  /* With this on, a selectable label fails an assertion when it takes the focus from a widget that has been
   * removed. Seen from GTK 4.8.3 to 4.22.4. */
  g_object_set (gtk_settings_get_default (), "gtk-label-select-on-focus", FALSE, NULL);
}
