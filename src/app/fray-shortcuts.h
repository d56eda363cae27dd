/* The window that lists the keys. */
#pragma once

#include <gtk/gtk.h>

void fray_shortcuts_show (GtkWindow *parent);
