/* Keys that work wherever the focus is, for as long as a widget is shown. A text field gets them first. */
#pragma once

#include <gtk/gtk.h>

/* @keys is as gtk_shortcut_trigger_parse_string() takes it. @argument is floating, or NULL. */
GtkEventController *fray_keys_add (GtkWidget *widget, const char *keys, const char *action,
                                   GVariant *argument);
