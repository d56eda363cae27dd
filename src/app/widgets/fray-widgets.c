/* Small helpers for making widgets, moving the focus and showing popovers. */
#include "app/widgets/fray-widgets.h"

#include "app/widgets/fray-guards.h"

gboolean
fray_widget_is_open (gpointer widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);

  return root && gtk_widget_get_realized (GTK_WIDGET (root));
}

void
fray_widget_set_name (gpointer widget, const char *name)
{
  /* A drop-down would be named after its selected item instead. Not so in GTK 4.10.1; seen from 4.12.1
   * to 4.22.4. */
  if (GTK_IS_DROP_DOWN (widget) && !fray_gtk_is_before (10, 2))
    gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
follow_mapping (GtkWidget *page)
{
  gtk_accessible_update_state (GTK_ACCESSIBLE (page), GTK_ACCESSIBLE_STATE_HIDDEN,
                               !gtk_widget_get_mapped (page), -1);
}

GtkWidget *
fray_widget_hide_when_unmapped (GtkWidget *page)
{
  if (!fray_gtk_is_before (12, 1))
    return page;
  g_signal_connect_after (page, "map", G_CALLBACK (follow_mapping), NULL);
  g_signal_connect_after (page, "unmap", G_CALLBACK (follow_mapping), NULL);
  follow_mapping (page);
  return page;
}

GtkWidget *
fray_widget_add_classes (GtkWidget *widget, const char *classes)
{
  g_auto (GStrv) names = g_strsplit (classes ? classes : "", " ", -1);
  for (guint i = 0; names[i]; i++)
    gtk_widget_add_css_class (widget, names[i]);
  return widget;
}

void
fray_widget_set_class (gpointer widget, const char *css_class, gboolean on)
{
  if (on)
    gtk_widget_add_css_class (widget, css_class);
  else
    gtk_widget_remove_css_class (widget, css_class);
}

GtkWidget *
fray_label_new (const char *text, const char *classes)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text ? text : "", "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL);
  return fray_widget_add_classes (label, classes);
}

GtkWidget *
fray_wrapped_label_new (const char *text, const char *classes)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text ? text : "", "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  return fray_widget_add_classes (label, classes);
}

GtkWidget *
fray_title_new (const char *text, const char *classes)
{
  GtkWidget *box = fray_column_box_new (0);
  gtk_label_set_max_width_chars (GTK_LABEL (fray_box_add (box, fray_label_new (text, classes))), 1);
  return box;
}

GtkWidget *
fray_icon_button_new (const char *icon, const char *name)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", name, "has-frame",
                                    FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  fray_widget_set_name (button, name);
  return button;
}

GtkWidget *
fray_choice_button_new (GtkWidget *label, const char *name)
{
  GtkWidget *content = fray_row_box_new (6);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", content, "hexpand", TRUE, NULL);

  gtk_widget_set_hexpand (fray_box_add (content, label), TRUE);
  fray_box_add (content, gtk_image_new_from_icon_name ("pan-down-symbolic"));
  fray_widget_set_name (button, name);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, label, NULL,
                                  -1);
  return fray_widget_add_classes (button, "choice");
}

GtkWidget *
fray_row_box_new (int spacing)
{
  return gtk_box_new (GTK_ORIENTATION_HORIZONTAL, spacing);
}

GtkWidget *
fray_column_box_new (int spacing)
{
  return gtk_box_new (GTK_ORIENTATION_VERTICAL, spacing);
}

GtkWidget *
fray_box_add (gpointer box, GtkWidget *child)
{
  gtk_box_append (GTK_BOX (box), child);
  return child;
}

void
fray_expander_set_child (GtkExpander *expander, GtkWidget *child)
{
  gtk_expander_set_child (expander, child);
  g_object_bind_property (expander, "expanded", child, "visible", G_BINDING_SYNC_CREATE);
}

gboolean
fray_widget_focus_children (GtkWidget *widget, GtkDirectionType direction)
{
  gboolean back = direction == GTK_DIR_TAB_BACKWARD || direction == GTK_DIR_UP || direction == GTK_DIR_LEFT;
  GtkWidget *child = gtk_widget_get_focus_child (widget);

  if (!child)
    child = back ? gtk_widget_get_last_child (widget) : gtk_widget_get_first_child (widget);
  for (; child; child = back ? gtk_widget_get_prev_sibling (child) : gtk_widget_get_next_sibling (child))
    if (gtk_widget_child_focus (child, direction))
      return TRUE;
  return FALSE;
}

static void
set_others_can_focus (GtkWidget *list, GtkWidget *own, gboolean can_focus)
{
  for (GtkWidget *row = gtk_widget_get_first_child (list); row; row = gtk_widget_get_next_sibling (row))
    if (row != own)
      gtk_widget_set_can_focus (row, can_focus);
}

static gboolean
on_list_key (GtkWidget *list, guint key, guint code, GdkModifierType state)
{
  GtkWidget *own = gtk_widget_get_focus_child (list);

  if (key != GDK_KEY_Tab && key != GDK_KEY_ISO_Left_Tab)
    return FALSE;
  set_others_can_focus (list, own, FALSE);
  g_signal_emit_by_name (gtk_widget_get_root (list), "move-focus",
                         state & GDK_SHIFT_MASK ? GTK_DIR_TAB_BACKWARD : GTK_DIR_TAB_FORWARD);
  set_others_can_focus (list, own, TRUE);
  return TRUE;
}

void
fray_list_box_leave_by_tab (gpointer list)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_list_key), list);
  gtk_widget_add_controller (list, keys);
}

void
fray_container_clear (gpointer container)
{
  GtkWidget *child;

  if (GTK_IS_LIST_BOX (container)) {
    while ((child = GTK_WIDGET (gtk_list_box_get_row_at_index (container, 0))))
      gtk_list_box_remove (container, child);
    return;
  }
  while ((child = gtk_widget_get_last_child (container)))
    if (GTK_IS_GRID (container))
      gtk_grid_remove (container, child);
    else
      gtk_box_remove (container, child);
}

static gboolean
drop_popover (gpointer popover)
{
  if (gtk_widget_get_parent (popover))
    gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* A menu item's action runs after "closed", and needs the parent still. */
static void
on_popover_closed (GtkPopover *popover)
{
  g_idle_add_full (G_PRIORITY_HIGH, drop_popover, g_object_ref (popover), g_object_unref);
}

void
fray_widget_popup (GtkWidget *parent, GtkWidget *popover)
{
  gtk_widget_set_parent (popover, parent);
  g_signal_connect (popover, "closed", G_CALLBACK (on_popover_closed), NULL);
  g_signal_connect_object (parent, "destroy", G_CALLBACK (drop_popover), popover, G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (popover));
}

void
fray_widget_popup_menu (GtkWidget *parent, GMenuModel *menu, double x, double y)
{
  GtkWidget *popover = gtk_popover_menu_new_from_model (menu);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  /* When a menu closes, GTK does not give the focus back (4.8.3 and 4.22.4 alike). An item's action runs
   * later, and may move it again. */
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (parent));
  if (focus)
    g_signal_connect_object (popover, "closed", G_CALLBACK (gtk_widget_grab_focus), focus, G_CONNECT_SWAPPED);
  fray_widget_popup (parent, popover);
}

void
fray_widget_add_shortcut (GtkWidget *widget, const char *keys, const char *action)
{
  GtkEventController *controller = g_object_get_data (G_OBJECT (widget), "fray-shortcuts");

  if (!controller) {
    controller = gtk_shortcut_controller_new ();
    gtk_widget_add_controller (widget, controller);
    g_object_set_data (G_OBJECT (widget), "fray-shortcuts", controller);
  }
  gtk_shortcut_controller_add_shortcut (
    GTK_SHORTCUT_CONTROLLER (controller),
    gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys), gtk_named_action_new (action)));
}

void
fray_paned_set_position (GtkPaned *paned, int position)
{
  gtk_paned_set_position (paned, position);
  gtk_widget_queue_resize (GTK_WIDGET (paned));
}
