/* Shortcuts that leave a text field and its input method their keys. */
#include "app/widgets/fray-keys.h"

#include "app/widgets/fray-command-key.h"

GtkEventController *
fray_keys_add (GtkWidget *widget, const char *keys, const char *action, GVariant *argument)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();
  GtkShortcut *shortcut =
    gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys), gtk_named_action_new (action));

  gtk_shortcut_set_arguments (shortcut, argument);
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (controller), GTK_SHORTCUT_SCOPE_GLOBAL);
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
  gtk_widget_add_controller (widget, controller);
  return controller;
}

GtkEventController *
fray_keys_watch_field (GtkEditable *field)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  /* The inner GtkText asks its input method in the target phase, and tries its own bindings last of all. */
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_BUBBLE);
  gtk_widget_add_controller (GTK_WIDGET (gtk_editable_get_delegate (field)), keys);
  return keys;
}

gboolean
fray_key_starts_text (guint key, GdkModifierType state)
{
  const char *name = gdk_keyval_name (key);

  if (fray_control_is_held (state) || (state & (GDK_ALT_MASK | GDK_SUPER_MASK)))
    return FALSE;
  return g_unichar_isprint (gdk_keyval_to_unicode (key)) || key == GDK_KEY_Multi_key ||
         (name && g_str_has_prefix (name, "dead_"));
}
