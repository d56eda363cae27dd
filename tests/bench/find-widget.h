#pragma once

#include <gtk/gtk.h>

/* The first widget of exactly @type at or under @widget, or NULL. */
static inline GtkWidget *
find (GtkWidget *widget, GType type)
{
  GtkWidget *found = G_OBJECT_TYPE (widget) == type ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find (child, type);
  return found;
}
