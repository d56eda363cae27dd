/* From a route to the widget that edits it, and back. */
#include "app/form/fray-form-private.h"

GtkWidget *
fray_form_first_focusable (GtkWidget *widget)
{
  FrayBinding *binding = fray_binding_of (widget);

  if (!gtk_widget_get_visible (widget) || !gtk_widget_get_sensitive (widget) ||
      (binding && binding->is_aside))
    return NULL;
  if (gtk_widget_get_focusable (widget) || GTK_IS_ENTRY (widget))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child)) {
    GtkWidget *found = fray_form_first_focusable (child);
    if (found)
      return found;
  }
  return NULL;
}

/* The best widget so far. The longer its route, the nearer it is to the one that is wanted. */
typedef struct {
  GtkWidget *widget;
  gsize route_length;
} Nearest;

static void
consider (FrayBinding *binding, const char *route, Nearest *nearest)
{
  GtkWidget *target = binding->open ? binding->open (binding, route) : NULL;
  gsize length = strlen (fray_binding_route (binding));

  if (!target)
    target = fray_form_first_focusable (binding->widget);
  if (target && (!nearest->widget || length > nearest->route_length))
    *nearest = (Nearest){ target, length };
}

static void
find_nearest (GtkWidget *widget, const char *route, Nearest *nearest)
{
  FrayBinding *binding = fray_binding_of (widget);

  if (binding) {
    if (binding->is_aside || !fray_route_within (route, fray_binding_route (binding)))
      return;
    consider (binding, route, nearest);
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    find_nearest (child, route, nearest);
}

GtkWidget *
fray_form_reveal (GtkWidget *widget, const char *route)
{
  Nearest nearest = { NULL };

  find_nearest (widget, route, &nearest);
  if (nearest.widget)
    gtk_widget_grab_focus (nearest.widget);
  return nearest.widget;
}

const char *
fray_form_route_of (GtkWidget *widget)
{
  while (widget && !fray_binding_of (widget))
    widget = gtk_widget_get_parent (widget);
  return widget ? fray_binding_route (fray_binding_of (widget)) : NULL;
}
