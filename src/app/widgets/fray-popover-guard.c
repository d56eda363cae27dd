#include "app/widgets/fray-popover-guard.h"

#include <gtk/gtk.h>

/* What nothing in the popover has taken would go on to scroll the pane behind it. */
static gboolean
on_key (GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state)
{
  gboolean is_arrow =
    (key >= GDK_KEY_Left && key <= GDK_KEY_Down) || (key >= GDK_KEY_KP_Left && key <= GDK_KEY_KP_Down);

  return is_arrow
           ? (state & GDK_CONTROL_MASK) != 0
           : (key >= GDK_KEY_Home && key <= GDK_KEY_End) || (key >= GDK_KEY_KP_Home && key <= GDK_KEY_KP_End);
}

static gboolean
on_wheel (void)
{
  return TRUE;
}

static void
point_at_parent (GtkPopover *popover)
{
  gtk_popover_set_pointing_to (popover, NULL);
}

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
  gtk_popover_set_pointing_to (popover,
                               &(GdkRectangle){ CLAMP (at.x, window.x, window.x + window.width - 2),
                                                CLAMP (at.y, window.y, window.y + window.height - 2), 1, 1 });
  if (!has_point)
    g_signal_connect (popover, "closed", G_CALLBACK (point_at_parent), NULL);
}

/* Only hiding gives up a popover's grab. One that went with its parent would keep all input from every
 * window. */
static void
let_go (GtkWidget *popover)
{
  if (gtk_popover_get_autohide (GTK_POPOVER (popover)))
    gtk_widget_set_visible (popover, FALSE);
}

static gboolean
on_any_realize (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (values);

  if (!GTK_IS_POPOVER (widget))
    return TRUE;
  GtkEventController *keys = gtk_event_controller_key_new (),
                     *wheel = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key), NULL);
  gtk_widget_add_controller (widget, keys);
  g_signal_connect (wheel, "scroll", G_CALLBACK (on_wheel), NULL);
  gtk_widget_add_controller (widget, wheel);
  g_signal_connect_after (widget, "unmap", G_CALLBACK (let_go), NULL);
  point_into_window (GTK_POPOVER (widget));
  return TRUE;
}

void
fray_guard_popovers (void)
{
  g_autoptr (GTypeClass) class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("realize", G_TYPE_FROM_CLASS (class)), 0, on_any_realize, NULL,
                              NULL);
}
