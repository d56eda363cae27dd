/* Selecting a run of steps in one list, each with the steps inside it. */
#include "app/form/fray-steps-private.h"

#include "model/fray-list-edit.h"

gboolean
fray_steps_is_selected (FraySteps *self, const char *route)
{
  return self->first && fray_list_edit_covers (self->first, self->count, route);
}

void
fray_steps_select (FraySteps *self, const char *first, guint count)
{
  char *copy = count > 1 ? g_strdup (first) : NULL;

  if (!copy && !self->first)
    return;
  g_free (self->first);
  self->first = copy;
  self->count = copy ? count : 0;
  self->anchor = copy ? fray_route_index (copy) + count - 1 : 0;
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->list)); row;
       row = gtk_widget_get_next_sibling (row)) {
    gboolean selected =
      fray_binding_of (row) && fray_steps_is_selected (self, fray_binding_route (fray_binding_of (row)));
    fray_widget_set_class (row, "chosen", selected);
    gtk_accessible_update_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_SELECTED, selected, -1);
  }
}

/* From @anchor to @end of @list, where the focus goes. */
static void
select_between (FraySteps *self, const char *list, int anchor, int end)
{
  int last = (int) fray_value_length (fray_editor_get (self->binding->editor, list)) - 1;

  end = CLAMP (end, 0, last);
  anchor = CLAMP (anchor, 0, last);
  g_autofree char *first = fray_route_item (list, MIN (anchor, end));
  g_autofree char *focus = fray_route_item (list, end);
  fray_steps_go (self, focus, FALSE);
  fray_steps_select (self, first, ABS (end - anchor) + 1);
  self->anchor = anchor;
}

static gboolean
on_key (GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state, FraySteps *self)
{
  GtkWidget *row = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (keys));
  const char *route = fray_binding_route (fray_binding_of (row));
  g_autofree char *list = fray_route_parent (route);
  int index = fray_route_index (route), direction = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  state &= gtk_accelerator_get_default_mod_mask ();
  if (direction && state == GDK_SHIFT_MASK) {
    select_between (self, list, fray_steps_is_selected (self, route) ? (int) self->anchor : index,
                    index + direction);
  } else if (key == GDK_KEY_a && state == GDK_CONTROL_MASK) {
    select_between (self, list, G_MAXINT, 0);
  } else {
    if (!state && (direction || key == GDK_KEY_Escape || key == GDK_KEY_Tab))
      fray_steps_select (self, NULL, 0);
    return FALSE;
  }
  return TRUE;
}

/* The position in @list of the step that @route is, or is in; -1 if there is none. */
static int
position_in (const char *list, const char *route)
{
  g_autofree char *first = fray_route_item (list, 0);
  return route && fray_list_edit_covers (first, G_MAXINT, route)
           ? (int) g_ascii_strtoull (route + strlen (list) + strlen (".#"), NULL, 10)
           : -1;
}

/* Steps at different depths are selected in the innermost list that holds both. */
static void
on_pressed (GtkGestureClick *click, int presses, double x, double y, FraySteps *self)
{
  GtkEventController *controller = GTK_EVENT_CONTROLLER (click);
  g_autoptr (GtkWidget) row = g_object_ref (gtk_event_controller_get_widget (controller));
  g_autofree char *list = fray_route_parent (fray_binding_route (fray_binding_of (row)));
  g_autofree char *selected = self->first ? fray_route_parent (self->first) : NULL;
  g_autofree char *from = selected
                            ? fray_route_item (selected, self->anchor)
                            : g_strdup (fray_form_route_of (gtk_root_get_focus (gtk_widget_get_root (row))));

  if (!(gtk_event_controller_get_current_event_state (controller) & GDK_SHIFT_MASK) ||
      position_in (fray_binding_route (self->binding), from) < 0)
    return;
  gtk_gesture_set_state (GTK_GESTURE (click), GTK_EVENT_SEQUENCE_CLAIMED);
  fray_editor_flush (self->binding->editor);
  while (position_in (list, from) < 0) {
    g_autofree char *inner = list;
    list = fray_route_parent (inner);
  }
  select_between (self, list, position_in (list, from),
                  position_in (list, fray_binding_route (fray_binding_of (row))));
}

void
fray_steps_add_selecting (FraySteps *self, GtkWidget *row)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (row, keys);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
}
