/* Keys. A text field's input method must see each one first, so nothing above a field captures them. */
#pragma once

#include <gtk/gtk.h>

/* Keys that work wherever the focus is, for as long as @widget is shown, unless a text field takes them.
 * @keys is as gtk_shortcut_trigger_parse_string() takes it. @argument is floating, or NULL. */
GtkEventController *fray_keys_add (GtkWidget *widget, const char *keys, const char *action,
                                   GVariant *argument);

/* A key controller, owned by @field, for the keys that its input method passes over. It sees them before the
 * field itself does. */
GtkEventController *fray_keys_watch_field (GtkEditable *field);
/* Whether a key begins some text: a character, a dead key or the Compose key. */
gboolean fray_key_starts_text (guint key, GdkModifierType state);
